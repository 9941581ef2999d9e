package dev.jitlake.spark;

import dev.jitlake.cli.Main;

/** The main class of the thin jar, for spark-submit. */
public final class SparkMain {
    private SparkMain() {}

    public static void main(String[] args) {
        int status = 1;
        if (SparkMain.class.getResource("/org/apache/spark/SparkContext.class") == null) {
            System.err.println(
                    "jitlake: this jar needs Spark 4.1; start it with 'spark-submit jitlake-spark.jar COMMAND'");
        } else {
            try (SparkPlatform platform = new SparkPlatform()) {
                status = Main.run(platform, args);
            }
        }
        if (status != 0) {
            System.exit(status); // YARN takes any exit, also one with status 0, for a failure.
        }
    }
}
