package io.corewarden.server.browser;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.logging.Level;
import java.util.logging.Logger;
import java.util.stream.Stream;
import org.awaitility.core.ThrowingRunnable;
import org.openqa.selenium.By;
import org.openqa.selenium.Keys;
import org.openqa.selenium.WebDriverException;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.chrome.ChromeDriverService;
import org.openqa.selenium.chrome.ChromeOptions;
import org.openqa.selenium.interactions.Actions;
import org.openqa.selenium.logging.LogEntry;
import org.openqa.selenium.logging.LogType;
import org.openqa.selenium.logging.LoggingPreferences;

/** The Chromium on the PATH, without a window, at one console. It downloads nothing and can look no name up. */
final class Browser implements AutoCloseable {

    static final int LAPTOP = 1366;
    static final int PHONE = 375;

    private static final Path SCREENSHOTS = Path.of(System.getProperty("corewarden.root"), "server/target/screenshots");
    private static final ObjectMapper JSON = new ObjectMapper();
    // Selenium warns that it has no typed DevTools bindings, which nothing here uses.
    private static final Logger SELENIUM_LOG = Logger.getLogger("org.openqa.selenium");

    private final String origin;
    private final ChromeDriver driver;

    Browser(String origin, Path directory) {
        this.origin = origin;
        SELENIUM_LOG.setLevel(Level.SEVERE);
        LoggingPreferences logs = new LoggingPreferences();
        logs.enable(LogType.BROWSER, Level.WARNING);
        logs.enable(LogType.PERFORMANCE, Level.ALL);
        ChromeOptions options = new ChromeOptions()
                .setBinary(onPath("chromium"))
                .addArguments(
                        "--headless",
                        "--disable-gpu",
                        "--disable-quic",
                        "--no-first-run",
                        "--disable-background-networking",
                        "--disable-component-update",
                        "--disable-sync",
                        "--disable-dev-shm-usage",
                        "--hide-scrollbars",
                        "--lang=en-US",
                        "--no-proxy-server",
                        "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
                        "--user-data-dir=" + directory.resolve("profile"));
        if (System.getProperty("user.name").equals("root")) {
            options.addArguments("--no-sandbox");
        }
        options.setCapability(ChromeOptions.LOGGING_PREFS, logs);
        options.setExperimentalOption("perfLoggingPrefs", Map.of("enablePage", false));
        ChromeDriverService service = new ChromeDriverService.Builder()
                .usingDriverExecutable(onPath("chromedriver"))
                .withTimeout(Duration.ofMinutes(2))
                .build();
        driver = new ChromeDriver(service, options);
        devTools("Browser.setDownloadBehavior", Map.of("behavior", "allow", "downloadPath", directory.toString()));
    }

    private static File onPath(String program) {
        return Stream.of(System.getenv("PATH").split(File.pathSeparator))
                .map(directory -> new File(directory, program))
                .filter(File::canExecute)
                .findFirst()
                .orElseThrow();
    }

    /** Pages change by themselves, so an element may be gone between two calls. */
    static void soon(ThrowingRunnable assertion) {
        await().atMost(Duration.ofSeconds(60))
                .pollDelay(Duration.ZERO)
                .pollInterval(Duration.ofMillis(150))
                .pollInSameThread()
                .ignoreExceptionsInstanceOf(WebDriverException.class)
                .untilAsserted(assertion);
    }

    void open(String path) {
        driver.get(origin + path);
    }

    /** As the demo's link does. */
    void logIn(String token) {
        open("/login#token=" + token);
        soon(() -> find("#logout"));
    }

    String path() {
        return driver.getCurrentUrl().substring(origin.length());
    }

    void arrivesAt(String path) {
        soon(() ->
                assertThat(path() + " " + script("return document.readyState")).isEqualTo(path + " complete"));
    }

    WebElement find(String selector) {
        return driver.findElement(By.cssSelector(selector));
    }

    int count(String selector) {
        return driver.findElements(By.cssSelector(selector)).size();
    }

    String text(String selector) {
        return find(selector).getText();
    }

    void shows(String selector, String... texts) {
        soon(() -> assertThat(text(selector)).contains(texts));
    }

    /** The link or button with this text. */
    void click(String within, String label) {
        String path = ".//*[self::a or self::button or self::summary][normalize-space() = '" + label + "']";
        soon(() -> find(within).findElement(By.xpath(path)).click());
    }

    void fill(String selector, String text) {
        soon(() -> find(selector).clear());
        find(selector).sendKeys(text);
    }

    void choose(String menu, String option) {
        find(menu).findElement(By.xpath("option[. = '" + option + "']")).click();
    }

    void pointAt(String selector, int fromLeft, int fromTop) {
        WebElement element = find(selector);
        new Actions(driver)
                .moveToElement(
                        element,
                        fromLeft - element.getSize().getWidth() / 2,
                        fromTop - element.getSize().getHeight() / 2)
                .perform();
    }

    void press(CharSequence... keys) {
        new Actions(driver).sendKeys(keys).perform();
    }

    /** Presses Tab until the focus is there, and requires a ring around it. */
    void tabTo(String selector) {
        for (int presses = 0; presses < 60 && !hasFocus(selector); presses++) {
            press(Keys.TAB);
        }
        assertThat(hasFocus(selector)).as("Tab reaches %s", selector).isTrue();
        assertThat(driver.switchTo().activeElement().getCssValue("outline-style"))
                .isEqualTo("solid");
    }

    boolean hasFocus(String selector) {
        return (Boolean) script("return document.activeElement.matches(arguments[0])", selector);
    }

    Object script(String script, Object... arguments) {
        return driver.executeScript(script, arguments);
    }

    void awaitRefresh() {
        String before = find("body").getDomAttribute("data-updated");
        soon(() -> assertThat(find("body").getDomAttribute("data-updated")).isNotEqualTo(before));
    }

    void resize(int width) {
        devTools(
                "Emulation.setDeviceMetricsOverride",
                Map.of("width", width, "height", 768, "deviceScaleFactor", 1, "mobile", false));
        awaitPaint();
    }

    void systemTheme(String theme) {
        devTools(
                "Emulation.setEmulatedMedia",
                Map.of("features", List.of(Map.of("name", "prefers-color-scheme", "value", theme))));
        awaitPaint();
    }

    private void awaitPaint() {
        driver.executeAsyncScript("const frame = requestAnimationFrame; frame(() => frame(() => frame(arguments[0])))");
    }

    void zone(String zone) {
        devTools("Emulation.setTimezoneOverride", Map.of("timezoneId", zone));
    }

    void offline(boolean offline) {
        devTools(
                "Network.emulateNetworkConditions",
                Map.of("offline", offline, "latency", 0, "downloadThroughput", -1, "uploadThroughput", -1));
    }

    void forgetLogin() {
        driver.manage().deleteAllCookies();
    }

    private Map<String, Object> devTools(String command, Map<String, Object> parameters) {
        return driver.executeCdpCommand(command, parameters);
    }

    /** Saves a picture of the page, and requires that {@code audit.js} finds nothing wrong with it. */
    void inspect(String name) throws IOException {
        script("scrollTo(0, 0)");
        Object height = script("return document.querySelector('dialog[open]') ? innerHeight"
                + " : Math.min(2400, document.documentElement.scrollHeight)");
        Map<String, Object> clip =
                Map.of("x", 0, "y", 0, "width", script("return innerWidth"), "height", height, "scale", 1);
        Object picture = devTools(
                        "Page.captureScreenshot",
                        Map.of("clip", clip, "captureBeyondViewport", true, "optimizeForSpeed", true))
                .get("data");
        Files.write(
                Files.createDirectories(SCREENSHOTS).resolve(name + ".png"),
                Base64.getDecoder().decode((String) picture));
        assertThat(audit()).as(name).isEmpty();
    }

    List<?> audit() throws IOException {
        try (InputStream audit = Browser.class.getResourceAsStream("audit.js")) {
            return (List<?>) script(new String(audit.readAllBytes(), StandardCharsets.UTF_8) + "return audit();");
        }
    }

    /** What the browser has complained of since the last call: errors in scripts, refused loads, failed requests. */
    List<String> complaints() {
        return driver.manage().logs().get(LogType.BROWSER).getAll().stream()
                .map(LogEntry::getMessage)
                .toList();
    }

    /** What the console's pages have asked for since the last call. */
    List<String> requests() throws IOException {
        List<String> urls = new ArrayList<>();
        for (LogEntry entry : driver.manage().logs().get(LogType.PERFORMANCE)) {
            JsonNode event = JSON.readTree(entry.getMessage()).path("message");
            if (event.path("method").asText().equals("Network.requestWillBeSent")
                    && event.at("/params/documentURL").asText().startsWith(origin)) {
                urls.add(event.at("/params/request/url").asText());
            }
        }
        return urls;
    }

    @Override
    public void close() {
        driver.quit();
    }
}
