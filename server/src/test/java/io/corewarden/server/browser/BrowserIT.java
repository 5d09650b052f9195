package io.corewarden.server.browser;

import static io.corewarden.server.browser.Browser.LAPTOP;
import static io.corewarden.server.browser.Browser.PHONE;
import static io.corewarden.server.browser.Browser.soon;
import static io.corewarden.server.browser.ScriptedCluster.MARKUP;
import static io.corewarden.server.browser.ScriptedCluster.MARKUP_JOB;
import static io.corewarden.server.browser.ScriptedCluster.MARKUP_USER;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.corewarden.bus.BusAddress;
import io.corewarden.bus.Topic;
import io.corewarden.bus.control.Exemption;
import io.corewarden.bus.json.Json;
import io.corewarden.console.ask.Asker;
import io.corewarden.server.bus.Bus;
import io.corewarden.server.bus.TopicReader;
import io.corewarden.server.config.Endpoint;
import io.corewarden.server.config.Host;
import io.corewarden.server.config.Site;
import io.corewarden.server.system.LocalSite;
import io.corewarden.testing.NeedsPrograms;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInfo;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.io.TempDir;
import org.openqa.selenium.Keys;

/** Chromium at the packaged console. Its screenshots stay in {@code target/screenshots}. */
@NeedsPrograms({"chromium", "chromedriver"})
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class BrowserIT {

    private static final String ANSWER = ".answer";
    private static final String NO_CLUSTER_YET = "no-cluster-yet";
    private static final String ZONE = "Asia/Kathmandu";

    @TempDir
    static Path directory;

    private static LocalSite site;
    private static BusAddress bus;
    private static ScriptedCluster cluster;
    private static Browser browser;
    private static String operator;

    /** Matches the requests that this test makes fail on purpose. */
    private String failsOnPurpose = "";

    @BeforeAll
    static void start() throws IOException {
        site = new LocalSite(directory);
        Path configuration = site.configure("""
                cluster: lab
                bus: {listen: "%s"}
                rails: {stale-after: 2m}
                policies:
                  overuse:
                    steps: [{after: 2s, do: notify}]
                """.formatted(Endpoint.freeOnLoopback()));
        site.startReady("all", "broker,engine,console");
        bus = Bus.connect(Site.read(configuration, Host.current()));
        operator = site.token("olga", Asker.Role.OPERATOR);
        browser = new Browser(site.url("all"), directory);
        browser.zone(ZONE);
    }

    @AfterAll
    static void stop() throws Exception {
        for (AutoCloseable part : new AutoCloseable[] {browser, cluster, site}) {
            if (part != null) {
                part.close();
            }
        }
    }

    @BeforeEach
    void sitAtALaptop(TestInfo test) {
        if (cluster == null && !test.getTags().contains(NO_CLUSTER_YET)) {
            cluster = new ScriptedCluster(bus);
        }
        browser.resize(LAPTOP);
        browser.systemTheme("light");
        if (browser.count("#logout[aria-label*=olga]") == 0) {
            browser.logIn(operator);
        }
    }

    @AfterEach
    void nothingFailedOrLeftThisOrigin() throws Exception {
        if (cluster != null) {
            cluster.check();
        }
        assertThat(browser.complaints()).allMatch(complaint -> complaint.matches(failsOnPurpose));
        assertThat(browser.requests()).isNotEmpty().allMatch(url -> url.startsWith(site.url("all") + "/"));
    }

    /** At a laptop in the light, and on a phone in the dark. */
    private static void inspectBothWays(String name) throws IOException {
        browser.inspect(name);
        browser.systemTheme("dark");
        browser.resize(PHONE);
        browser.inspect(name + "-phone");
        browser.systemTheme("light");
        browser.resize(LAPTOP);
    }

    @Test
    @Order(0)
    @Tag(NO_CLUSTER_YET)
    void aNewSiteSaysWhatIsNotKnownYet() throws IOException {
        for (String page : List.of("/shares", "/jobs", "/nodes")) {
            browser.open(page);
            browser.shows(ANSWER, "Not known yet");
        }
        browser.open("/");
        browser.shows("#map", "No node is known yet");
        browser.shows("#findings", "Unknown");
        browser.shows(ANSWER, "No: ", "executor");
        browser.inspect("overview-empty");
    }

    @Test
    @Order(1)
    void theOverviewSaysWhatIsNotWell() throws IOException {
        browser.open("/");

        browser.shows("#findings", "job 7 of bob on n05", "overuse");
        browser.shows(ANSWER, "Not quite", "open", "1 node is silent");
        browser.shows("#head", "Is all well?", "Observing");
        browser.shows("#stages", "Bus", "Agents", "Aggregator", "Engine", "Executor");
        browser.shows("#silent", "n12");
        browser.pointAt(".heat canvas", 20, 20);
        browser.shows(".readout", "n01", "of 16 CPUs used");
        inspectBothWays("overview");

        browser.click("#findings", "7");
        browser.arrivesAt("/jobs/7");
    }

    @Test
    @Order(2)
    void theSharesShowHoldingsWaitersAndLoans() throws IOException {
        browser.open("/shares");

        browser.shows(ANSWER, "alice holds the most, 54 of 166 CPUs", "1 loan is open");
        browser.shows("#histories figure[id$=alice] .legend", "Held 54", "Guarantee");
        browser.shows("#waiting", "carol");
        browser.shows("#loans", "job 20 of carol", "job 100_0 of alice");
        inspectBothWays("shares");

        browser.click("#waiting", "carol");
        browser.shows(ANSWER, "carol has 1 job running on 2 CPUs and");
        inspectBothWays("user");
    }

    @Test
    void aRunningJobIsPlottedForEachNodeWithItsProcessesAndDecisions() throws IOException {
        browser.open("/jobs/7");

        browser.shows("#on-n05", "Granted 4", "Used 1", "Demand 1", "cfd-mesh", "mpirun");
        browser.shows("#on-n06", "Granted 4", "Used 3");
        browser.shows("#timeline", "Submitted", "Started", "Evidence");
        browser.click("#timeline", "Evidence");
        browser.shows("#timeline details", "Granted", "Limit", "uses-more");
        inspectBothWays("job");
    }

    @Test
    void aJobThatHasEndedIsFoundByItsIdAndTellsWhyInTheViewersZone() throws IOException {
        browser.open("/jobs");
        browser.press("/", ScriptedCluster.ENDED_JOB, Keys.ENTER);
        browser.shows(ANSWER, "3 is a job of bob");
        browser.inspect("search");
        browser.click("#exact", "Job 3");

        browser.shows("#facts", "ended");
        browser.shows("#head", "terminate");
        browser.shows("#on-n09", "dft-relax");
        String local = DateTimeFormatter.ofPattern("HH:mm:ss")
                .format(cluster.terminatedAt().atZone(ZoneId.of(ZONE)));
        browser.shows("#timeline", local, "Told bob by mail.", "The scheduler no longer lists it.");
        browser.systemTheme("dark");
        browser.inspect("job-ended");
    }

    @Test
    void aNodeShowsWhatItAdvertisesAgainstWhatItHasAndItsStrays() throws IOException {
        browser.open("/nodes");
        browser.shows(ANSWER, "12 nodes");
        inspectBothWays("nodes");
        browser.click("#nodes", "n10");

        browser.shows("#head", "It advertises 6 CPUs but has 16", "outside any job use 3 CPUs");
        browser.shows("#usage", "Advertised 6", "Real threads 16");
        browser.shows("#strays", "bob", MARKUP);
        inspectBothWays("node");
    }

    @Test
    void whatWasNotMeasuredIsUnknownAndNotZero() throws IOException {
        browser.open("/nodes/n12");

        browser.shows(ANSWER, "No agent has reported");
        browser.shows("#totals", "Real threads\nunknown", "Used by jobs\nunknown", "Used by strays\nunknown");
        browser.shows("#strays", "Unknown");
        browser.shows("#job-11", "unknown");
        browser.inspect("node-silent");
    }

    @Test
    void listsAreFilteredSortedAndPaged() throws IOException {
        browser.open("/jobs");
        inspectBothWays("jobs");

        browser.fill("[name=user]", "alice" + Keys.ENTER);
        browser.arrivesAt("/jobs?user=alice");
        browser.shows(ANSWER, "56 jobs");
        assertThat(browser.count("tbody tr")).isEqualTo(50);
        browser.click("#jobs", "Next");
        browser.shows(".pager", "6 of 56");

        browser.click("#jobs", "Clear");
        browser.arrivesAt("/jobs");
        browser.click("thead", "Used");
        browser.shows("[aria-sort=descending]", "Used");
        browser.shows("tbody tr", "cfd-mesh");

        browser.fill("[name=search]", "no such name" + Keys.ENTER);
        browser.shows(".empty", "No job matches");
    }

    @Test
    void decisionsAreFilteredOpenedAndExported() throws IOException {
        browser.open("/decisions");
        browser.shows("#decisions tbody", "dry run", "terminate", "lend");
        inspectBothWays("decisions");

        browser.choose("[name=action]", "terminate");
        browser.choose("[name=result]", "applied");
        browser.choose("[name=since]", "24h");
        browser.click(".filters", "Filter");
        browser.shows(ANSWER, "it terminated job 3 of bob on n09");
        assertThat(browser.count("tbody tr")).isOne();

        browser.click("#head", "Export CSV");
        soon(() -> assertThat(downloads()).hasSize(1));
        assertThat(Files.readAllLines(downloads().get(0)))
                .hasSize(2)
                .last()
                .asString()
                .contains("terminate", "bob");

        browser.find("tbody th a").click();
        browser.shows("#evidence", "Used\n13.6", "Limit\n4.9", MARKUP);
        browser.shows("#timeline", "Terminate applied");
        inspectBothWays("decision");
    }

    private static List<Path> downloads() throws IOException {
        try (Stream<Path> files = Files.list(directory)) {
            return files.filter(file -> file.toString().endsWith(".csv")).toList();
        }
    }

    @Test
    void namesThatLookLikeMarkupStayText() throws IOException {
        browser.open("/jobs");
        browser.fill("#search", MARKUP + Keys.ENTER);
        browser.shows("h1", MARKUP);
        browser.click("#jobs", MARKUP_JOB);

        browser.shows("#facts", MARKUP, MARKUP_USER);
        assertThat(browser.find("#usage .name").getDomAttribute("title")).isEqualTo(MARKUP);
        browser.awaitRefresh();
        assertThat(browser.count("main img, main i")).isZero();
        browser.inspect("job-markup");

        browser.click("#facts", MARKUP_USER);
        browser.shows(ANSWER, MARKUP_USER + " has 1 job");
        browser.click("#head", "Exempt this user…");
        soon(() -> assertThat(browser.find("dialog [name=name]").getDomProperty("value"))
                .isEqualTo(MARKUP_USER));

        browser.open("/shares");
        browser.shows("#histories", MARKUP_USER);
        assertThat(browser.count("main img, main i")).isZero();
    }

    @Test
    void anOperatorPausesAndUnpausesByKeyboardAlone() throws IOException {
        browser.open("/");
        browser.tabTo(".skip");
        browser.press(Keys.ENTER);
        browser.tabTo("[hx-get$='/pause']");
        browser.press(Keys.ENTER);
        soon(() -> assertThat(browser.hasFocus("dialog [name=reason]")).isTrue());
        browser.press(Keys.ESCAPE);
        assertThat(browser.hasFocus("[hx-get$='/pause']")).isTrue();

        browser.press(Keys.ENTER);
        browser.shows("dialog", "Pause all policies?");
        browser.press("<b>new disks</b>", Keys.ENTER);
        browser.shows("#paused", "Paused by olga", "<b>new disks</b>");
        browser.shows("#toast", "You paused");
        assertThat(isOnTheBus("pause")).isTrue();
        browser.inspect("paused");

        browser.tabTo("[hx-get$='/unpause']");
        browser.press(Keys.ENTER);
        browser.shows("dialog", "End the pause?");
        browser.shows("dialog :focus", "Cancel");
        browser.tabTo("dialog [type=submit]");
        browser.press(Keys.ENTER);
        soon(() -> assertThat(browser.count("#paused")).isZero());
        assertThat(isOnTheBus("pause")).isFalse();

        browser.open("/controls");
        browser.shows("#interventions", "olga", "paused all policies", "ended the pause");
    }

    @Test
    void anOperatorExemptsUntilAnExpiryAndEndsTheExemption() throws Exception {
        failsOnPurpose = ".*/controls/exempt .* 400 .*";
        browser.open("/jobs/11");
        browser.click("#head", "Exempt this job…");
        browser.fill("dialog [name=length]", "a while");
        browser.choose("dialog [name=policy]", "overuse");
        browser.fill("dialog [name=reason]", "benchmark" + Keys.ENTER);
        browser.shows("dialog .problem", "'a while' is no length of time");
        inspectBothWays("exempt");

        Instant before = Instant.now();
        browser.fill("dialog [name=length]", "8h" + Keys.ENTER);
        browser.shows("#exemptions", "job 11", "overuse", "olga", "benchmark");
        assertThat(TopicReader.readAll(bus, Topic.CONTROL))
                .filteredOn(message -> message.key().equals("exemption/overuse/job/11"))
                .singleElement()
                .satisfies(message -> assertThat(
                                Json.read(message, Exemption.class).until().minus(Duration.ofHours(8)))
                        .isBetween(before.minusSeconds(2), Instant.now()));

        browser.open("/controls");
        browser.shows(ANSWER, "1 exemption is in force");
        inspectBothWays("controls");
        browser.click("#exemptions", "End…");
        browser.shows("dialog", "may stop jobs");
        browser.click("dialog", "End the exemption");
        browser.shows("#exemptions", "Nothing is exempt.");
        browser.shows("#interventions", "ended the exemption of job 11 from overuse");
        assertThat(isOnTheBus("exemption/overuse/job/11")).isFalse();
    }

    @Test
    void aLoanIsRecalledOnlyAfterTheOperatorConfirmsWhatWillStop() throws IOException {
        browser.open("/shares");
        browser.click("#loans", "Recall…");
        browser.shows("dialog", "Job 20 of carol will be suspended", "job 100_0 of alice");
        browser.inspect("recall");
        browser.click("dialog", "Cancel");
        assertThat(isOnTheBus("recall/" + ScriptedCluster.LOAN)).isFalse();

        browser.click("#loans", "Recall…");
        browser.click("dialog[open]", "Suspend it and recall");

        browser.shows("#loans", "Recall asked");
        assertThat(isOnTheBus("recall/" + ScriptedCluster.LOAN)).isTrue();
        browser.open("/jobs/" + ScriptedCluster.BORROWER);
        browser.shows("#timeline", "olga", "recall");
    }

    private static boolean isOnTheBus(String key) {
        return TopicReader.readAll(bus, Topic.CONTROL).stream()
                .filter(message -> message.key().equals(key))
                .reduce((earlier, later) -> later)
                .map(message -> message.value() != null)
                .orElse(false);
    }

    @Test
    void theHeatMapAndTheChartsAreReadByKeyboard() {
        browser.open("/");
        browser.shows("#findings", "job 7");
        browser.tabTo(".heat");
        browser.press(Keys.ARROW_RIGHT);
        browser.shows(".readout", "n02");
        browser.press(Keys.END);
        browser.shows(".readout", "n12 is silent: use of 16 CPUs unknown");
        browser.press("n");
        browser.shows(".readout", "n05 has an open finding");
        browser.press(Keys.ENTER);
        browser.arrivesAt("/nodes/n05");

        browser.tabTo(".chart[aria-label*=jobs]");
        browser.shows(".chart:focus .legend", "Used 1");
        browser.press(Keys.HOME, Keys.ARROW_RIGHT);
        browser.shows(".chart:focus .legend", "Used 3.");
    }

    @Test
    void aRefreshBringsNewsAndLeavesFocusScrollAndTypingAlone() {
        browser.open("/jobs?sort=cpus");
        browser.fill("[name=queue]", "half typ");
        browser.script("document.querySelector('#job-100_20 a').focus(); scrollTo(0, 500)");
        Object top = browser.script("return document.activeElement.getBoundingClientRect().top");

        cluster.submit("22", "bob");

        soon(() -> assertThat(browser.count("#job-22")).isOne());
        assertThat(browser.hasFocus("#job-100_20 a")).isTrue();
        assertThat((Number) browser.script("return document.activeElement.getBoundingClientRect().top"))
                .extracting(Number::doubleValue)
                .satisfies(now -> assertThat(now).isCloseTo(((Number) top).doubleValue(), within(1.0)));
        assertThat(browser.find("[name=queue]").getDomProperty("value")).isEqualTo("half typ");

        browser.open("/decisions");
        browser.click("#decisions", "Evidence");
        browser.awaitRefresh();
        assertThat(browser.count("details[open]")).isOne();
        browser.click("header", "Live");
        browser.shows("#connection", "Frozen at");
    }

    @Test
    void theThemeFollowsTheSystemUntilItIsSwitched() throws IOException {
        browser.systemTheme("dark");
        browser.open("/");
        assertThat(browser.find("html").getCssValue("color-scheme")).isEqualTo("dark");
        browser.inspect("overview-dark");

        browser.tabTo("#theme");
        browser.press(Keys.SPACE);
        browser.open("/shares");
        assertThat(browser.find("html").getCssValue("color-scheme")).isEqualTo("light");

        browser.find("#theme").click();
        browser.find("#theme").click();
        assertThat(browser.find("#theme").getAccessibleName()).isEqualTo("Theme: system");
    }

    @Test
    void aLostConnectionAndAnEndedLoginAreShownOverTheLastPage() throws IOException {
        failsOnPurpose = ".*/nodes .*(ERR_INTERNET_DISCONNECTED| 401 ).*";
        browser.open("/nodes");
        browser.offline(true);
        try {
            browser.shows("#connection", "The connection is lost");
            browser.shows("#nodes", "n05");
            browser.inspect("offline");
        } finally {
            browser.offline(false);
        }
        browser.shows("#live", "Live");

        browser.forgetLogin();
        browser.click("#connection", "Log in again");
        browser.fill("[name=token]", operator + Keys.ENTER);
        browser.arrivesAt("/nodes");
    }

    @Test
    void aWrongAddressGetsAPageThatSaysWhatIsWrong() throws IOException {
        failsOnPurpose = ".* status of 40[04] .*";
        browser.open("/jobs/999");
        browser.shows("#problem", "Not found", "no job 999");
        browser.inspect("not-found");
        browser.open("/no/such/page");
        browser.shows("#problem", "There is no page");
        browser.open("/jobs?state=asleep");
        browser.shows("#problem", "'asleep' is no state", "running");
        browser.open("/decisions?since=ages");
        browser.shows("#problem", "'ages' is not a duration");
    }

    @Test
    void aWrongTokenIsRefusedAndLoggingOutEndsTheSession() throws IOException {
        browser.find("#logout").click();
        browser.shows("h1", "Log in");
        browser.open("/shares");
        browser.fill("[name=token]", "wrong" + Keys.ENTER);
        browser.shows(".problem", "token");
        inspectBothWays("login");

        browser.fill("[name=token]", operator + Keys.ENTER);
        browser.arrivesAt("/shares");
    }

    @Test
    @Order(3)
    void aViewerSeesEverythingButNoControls() throws IOException {
        browser.logIn(site.token("vera", Asker.Role.VIEWER));

        for (String page : List.of("/", "/shares", "/jobs/20", "/nodes/n01", "/users/bob", "/controls")) {
            browser.open(page);
            assertThat(browser.count(ANSWER)).as(page).isOne();
            assertThat(browser.count("[hx-get], dialog")).as(page).isZero();
        }
    }

    @Test
    void aUserSeesOnlyTheirOwnJobs() throws IOException {
        failsOnPurpose = ".* status of 40[34] .*";
        browser.logIn(site.token("carol", Asker.Role.USER));

        browser.arrivesAt("/jobs");
        browser.shows(ANSWER, "2 jobs");
        for (String page : List.of("/jobs", "/decisions", "/search?q=1", "/users/carol", "/jobs/20", "/shares")) {
            browser.open(page);
            assertThat(browser.count(ANSWER)).as(page).isOne();
            assertThat(browser.find("html").getDomProperty("outerHTML"))
                    .as(page)
                    .doesNotContain("alice", "bob", "100_0", "hx-get", "/nodes");
        }
        browser.inspect("shares-of-a-user");
        browser.open("/jobs/7");
        browser.shows("#problem", "You have no job 7.");
        browser.open("/nodes/n05");
        browser.shows("#problem", "Your role may not see this");
    }

    @Test
    @Order(Integer.MAX_VALUE)
    void theHeatMapHoldsTenThousandNodesOnOneScreen() throws IOException {
        cluster.growTo(10_000);
        browser.open("/");

        browser.shows("#totals", "of 10,000");
        browser.shows(ANSWER, " 41 nodes are silent");
        assertThat(browser.find(".heat canvas").getSize().getHeight()).isLessThan(500);
        browser.tabTo(".heat");
        browser.press(Keys.END);
        browser.shows(".readout", "r249n27");
        inspectBothWays("overview-10000");
    }
}
