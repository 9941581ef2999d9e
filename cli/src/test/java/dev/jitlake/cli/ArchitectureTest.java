package dev.jitlake.cli;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.Architectures.layeredArchitecture;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.domain.JavaModifier;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import dev.jitlake.api.InlineTrees;
import dev.jitlake.api.Jitlake;
import dev.jitlake.api.MethodStory;
import dev.jitlake.api.Table;
import dev.jitlake.notebooks.Chart;
import dev.jitlake.schemas.JitlakeException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;

/** The arrows of docs/architecture.md. */
class ArchitectureTest {
    private static final JavaClasses CLASSES = new ClassFileImporter()
            .withImportOption(new ImportOption.DoNotIncludeTests())
            .importPackages("dev.jitlake");

    @Test
    void modulesUseOnlyThoseBelowThem() {
        layeredArchitecture()
                .consideringOnlyDependenciesInLayers()
                .layer("schemas")
                .definedBy("dev.jitlake.schemas..")
                .layer("lake")
                .definedBy("dev.jitlake.lake..")
                .layer("ingest")
                .definedBy("dev.jitlake.ingest..")
                .layer("jobs")
                .definedBy("dev.jitlake.jobs..", "dev.jitlake.api..")
                .layer("report")
                .definedBy("dev.jitlake.report..")
                .layer("capture")
                .definedBy("dev.jitlake.capture..")
                .layer("lab")
                .definedBy("dev.jitlake.lab..")
                .layer("notebooks")
                .definedBy("dev.jitlake.notebooks..")
                .layer("cli")
                .definedBy("dev.jitlake.cli..")
                .whereLayer("schemas")
                .mayNotAccessAnyLayer()
                .whereLayer("lake")
                .mayOnlyAccessLayers("schemas")
                .whereLayer("ingest")
                .mayOnlyAccessLayers("schemas", "lake")
                .whereLayer("jobs")
                .mayOnlyAccessLayers("schemas", "lake")
                .whereLayer("report")
                .mayOnlyAccessLayers("schemas", "lake", "jobs")
                .whereLayer("notebooks")
                .mayOnlyAccessLayers("schemas", "jobs", "report")
                .whereLayer("lab")
                .mayOnlyAccessLayers("schemas", "lake", "ingest", "jobs", "report", "capture")
                .whereLayer("capture")
                .mayOnlyAccessLayers("schemas")
                .check(CLASSES);
    }

    @Test
    void noPackageIsInACycle() {
        slices().matching("dev.jitlake.(**)").should().beFreeOfCycles().check(CLASSES);
    }

    @Test
    void everyPackageSaysWhatItIsFor() {
        Path home = Path.of(System.getProperty("jitlake.home"));
        assertThat(CLASSES.stream().map(JavaClass::getPackageName).distinct())
                .hasSizeGreaterThan(30)
                .allSatisfy(name -> assertThat(home.resolve(name.split("\\.")[2].replace("api", "jobs"))
                                .resolve("src/main/java/" + name.replace('.', '/') + "/package-info.java"))
                        .content()
                        .startsWith("/**"));
    }

    @Test
    void thePublicApiShowsNothingInternal() {
        List<Class<?>> api = List.of(
                Jitlake.class, Table.class, InlineTrees.class, MethodStory.class, Chart.class, JitlakeException.class);
        assertThat(CLASSES.getPackage("dev.jitlake.api").getClasses())
                .filteredOn(type -> type.getModifiers().contains(JavaModifier.PUBLIC))
                .extracting(JavaClass::getSimpleName)
                .containsExactlyInAnyOrder("Jitlake", "Table", "InlineTrees", "MethodStory");
        assertThat(api.stream()
                        .flatMap(type -> CLASSES.get(type).getAllMembers().stream())
                        .filter(member -> member.getModifiers().contains(JavaModifier.PUBLIC))
                        .flatMap(member -> member.getAllInvolvedRawTypes().stream())
                        .map(JavaClass::getName)
                        .filter(name -> name.startsWith("dev.jitlake.")))
                .isNotEmpty()
                .isSubsetOf(api.stream().map(Class::getName).toList());
    }

    @Test
    void aLocalRunKnowsNothingOfSparkOrHadoop() {
        noClasses()
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("org.apache.spark..", "org.apache.hadoop..", "scala..", "dev.jitlake.spark..")
                .check(CLASSES);
        for (String absent : List.of("/org/apache/spark/SparkContext.class", "/org/apache/hadoop/fs/Path.class")) {
            assertThat(Main.class.getResource(absent)).as(absent).isNull();
        }
    }

    @Test
    void readersKnowNothingOfTheLake() {
        noClasses()
                .that()
                .resideInAPackage("dev.jitlake.ingest.*..")
                .and()
                .resideOutsideOfPackages("..ingest.scan", "..ingest.catalog", "..ingest.load", "..ingest.exec")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("dev.jitlake.lake..", "org.apache.parquet..")
                .check(CLASSES);
    }

    @Test
    void onlyTheLakeWritesParquetAndOnlyTheJobsQueryIt() {
        noClasses()
                .that()
                .resideOutsideOfPackage("dev.jitlake.lake..")
                .should()
                .dependOnClassesThat()
                .resideInAPackage("org.apache.parquet..")
                .check(CLASSES);
        noClasses()
                .that()
                .resideOutsideOfPackage("dev.jitlake.jobs.duckdb")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("org.duckdb..", "java.sql..")
                .check(CLASSES);
    }
}
