package dev.jitlake.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Path;
import java.util.stream.Stream;

/** Runs commands on one lake, in this process. */
public record Shell(Path lake) {
    public static final Path HOME = Path.of(System.getProperty("jitlake.home"));

    public record Outcome(int status, String out, String err) {}

    public static Path hotspot(String name) {
        return HOME.resolve("fixtures/hotspot/" + name + ".zst");
    }

    public Outcome run(Object... arguments) {
        StringWriter out = new StringWriter();
        StringWriter err = new StringWriter();
        String[] all = Stream.concat(Stream.of(arguments), Stream.of("--lake", lake))
                .map(String::valueOf)
                .toArray(String[]::new);
        return new Outcome(
                Main.run(null, new PrintWriter(out), new PrintWriter(err), all), out.toString(), err.toString());
    }

    /** Runs a command that must succeed. */
    public Outcome ok(Object... arguments) {
        Outcome outcome = run(arguments);
        assertThat(outcome.status).as(outcome.out + outcome.err).isZero();
        return outcome;
    }

    /** A query's rows as CSV, without the header. */
    public String rows(String sql, Object... options) {
        Object[] all = Stream.concat(Stream.of("sql", sql, "--format", "csv"), Stream.of(options))
                .toArray();
        return ok(all).out.split("\n", 2)[1].strip();
    }
}
