package dev.jitlake.cli;

import dev.jitlake.cli.common.ExitStatus;
import dev.jitlake.cli.common.StandardOutput;
import dev.jitlake.ingest.ClusterProvider;
import java.util.ServiceLoader;

/** The main class of the thin jar, for spark-submit. The Spark module is in that jar, as a service. */
public final class SparkMain {
    private SparkMain() {}

    @SuppressWarnings("SystemConsoleNull") // On the JDKs that Spark supports, only a terminal has a console.
    public static void main(String[] args) {
        ClassLoader loader = SparkMain.class.getClassLoader();
        int status = ExitStatus.FAILED;
        if (loader.getResource("org/apache/spark/SparkContext.class") == null) {
            System.err.println(
                    "jitlake: this jar needs Spark 4.1; start it with 'spark-submit jitlake-spark.jar COMMAND'");
        } else {
            System.setProperty(StandardOutput.IS_TERMINAL, Boolean.toString(System.console() != null));
            try (ClusterProvider spark = ServiceLoader.load(ClusterProvider.class, loader)
                    .findFirst()
                    .orElseThrow()) {
                status = Main.run(spark, args);
            }
        }
        if (status != ExitStatus.DONE) {
            System.exit(status); // YARN takes any exit, also one with status 0, for a failure.
        }
    }
}
