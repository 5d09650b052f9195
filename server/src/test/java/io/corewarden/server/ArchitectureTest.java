package io.corewarden.server;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.Architectures.layeredArchitecture;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.time.Instant;
import org.jspecify.annotations.NullMarked;
import org.junit.jupiter.api.Test;

class ArchitectureTest {

    private static final JavaClasses PRODUCT = new ClassFileImporter()
            .withImportOption(new ImportOption.DoNotIncludeTests())
            .withImportOption(location -> !location.contains("/io/corewarden/testing/"))
            .importPackages("io.corewarden");

    @Test
    void dependenciesRunOneWayAndServicesKnowEachOtherOnlyThroughTopics() {
        layeredArchitecture()
                .consideringOnlyDependenciesInLayers()
                .layer("api")
                .definedBy("io.corewarden.api..")
                .layer("bus")
                .definedBy("io.corewarden.bus..")
                .layer("agent")
                .definedBy("io.corewarden.agent..")
                .layer("aggregator")
                .definedBy("io.corewarden.aggregator..")
                .layer("engine")
                .definedBy("io.corewarden.engine..")
                .layer("executor")
                .definedBy("io.corewarden.executor..")
                .layer("console")
                .definedBy("io.corewarden.console..")
                .layer("simulator")
                .definedBy("io.corewarden.simulator..")
                .layer("test kit")
                .definedBy("io.corewarden.testkit..")
                .layer("server")
                .definedBy("io.corewarden.server..")
                .whereLayer("api")
                .mayNotAccessAnyLayer()
                .whereLayer("bus")
                .mayNotAccessAnyLayer()
                .whereLayer("agent")
                .mayOnlyAccessLayers("bus")
                .whereLayer("aggregator")
                .mayOnlyAccessLayers("bus")
                .whereLayer("engine")
                .mayOnlyAccessLayers("api", "bus")
                .whereLayer("executor")
                .mayOnlyAccessLayers("bus")
                .whereLayer("console")
                .mayOnlyAccessLayers("bus")
                .whereLayer("simulator")
                .mayOnlyAccessLayers("api", "bus", "aggregator", "engine", "executor")
                .whereLayer("test kit")
                .mayOnlyAccessLayers("api", "bus", "engine", "executor", "simulator")
                .whereLayer("agent")
                .mayNotBeAccessedByAnyLayer()
                .check(PRODUCT);
    }

    @Test
    void theApiAndTheBuiltInPoliciesNeedNothingElse() {
        String[] policies = {"io.corewarden.api..", "io.corewarden.engine.policies.."};
        classes()
                .that()
                .resideInAnyPackage(policies)
                .should()
                .onlyDependOnClassesThat()
                .resideInAnyPackage("java..", "org.jspecify..", policies[0], policies[1])
                .check(PRODUCT);
    }

    @Test
    void frameworksStayAtTheServicesEdges() {
        noClasses()
                .that()
                .resideInAnyPackage("..aggregator..", "..engine..", "..executor..", "..simulator..")
                .and()
                .resideOutsideOfPackages("..aggregator.streams..", "..messaging..")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("org.apache.kafka..", "io.quarkus..", "io.smallrye..", "jakarta..", "org.eclipse..")
                .check(PRODUCT);
    }

    @Test
    void theConsolesModelIsPlainJava() {
        noClasses()
                .that()
                .resideInAnyPackage(
                        "..console.answer..",
                        "..console.ask..",
                        "..console.live..",
                        "..console.index..",
                        "..console.model..")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("org.apache.kafka..", "io.quarkus..", "io.vertx..", "jakarta..")
                .check(PRODUCT);
    }

    @Test
    void theLogicIsGivenItsClock() {
        noClasses()
                .that()
                .resideInAnyPackage(
                        "..aggregator..",
                        "..engine..",
                        "..executor.core..",
                        "..executor.poll..",
                        "..simulator..",
                        "..console..")
                .should()
                .callMethod(Instant.class, "now")
                .orShould()
                .callMethod(System.class, "currentTimeMillis")
                .check(PRODUCT);
    }

    @Test
    void theAgentStaysLean() {
        noClasses()
                .that()
                .resideInAPackage("io.corewarden.agent..")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("com.fasterxml..", "io.corewarden.bus.json..", "io.quarkus..")
                .check(PRODUCT);
    }

    /** NullAway passes over a package that is not marked. */
    @Test
    void everyPackageIsCheckedForNull() {
        assertThat(PRODUCT.stream().map(JavaClass::getPackage).distinct())
                .filteredOn(javaPackage -> !javaPackage.isAnnotatedWith(NullMarked.class))
                .extracting(javaPackage -> javaPackage.getName())
                .containsExactly("io.corewarden.bus.proto");
    }
}
