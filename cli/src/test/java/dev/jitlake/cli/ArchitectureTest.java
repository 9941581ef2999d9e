package dev.jitlake.cli;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.Architectures.layeredArchitecture;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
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
                .layer("capture")
                .definedBy("dev.jitlake.capture..")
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
                .whereLayer("notebooks")
                .mayOnlyAccessLayers("schemas", "jobs")
                .whereLayer("capture")
                .mayOnlyAccessLayers("schemas")
                .check(CLASSES);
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
                .resideOutsideOfPackage("dev.jitlake.jobs..")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("org.duckdb..", "java.sql..")
                .check(CLASSES);
    }
}
