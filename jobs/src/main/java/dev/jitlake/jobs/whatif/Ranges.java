package dev.jitlake.jobs.whatif;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.jitlake.jobs.whatif.Forecast.Sums;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * How far real reruns landed from predictions, from {@code ranges.tsv}. With a floor of 0.02 and a slope of 0.2, a predicted
 * doubling of 1,000 inlines has the margin 0.02 + 0.2 ln 2 = 0.16, and so the range 1,707 to 2,344.
 */
final class Ranges {
    /** Within this margin a range is useful even if it includes no change. */
    private static final double NARROW = Math.log(1.1);

    private static final double GAP_WEIGHT = 3;

    /** Below this change the new callees are few, so their gaps count for less. */
    private static final double FULL_GAP_FROM = 0.1;

    private static final List<Validated> ALL = load();

    /** Both are NaN if the range held too few reruns. */
    record Margin(double floor, double slope) {
        double at(double change) {
            return floor + slope * change;
        }
    }

    /**
     * @param kind the compiler, tier, regime, conditions, kind of sum and flag, as in the file
     * @param fewest the fewest compilations that a validated sum was over
     */
    record Validated(
            List<String> kind, List<String> jdks, int low, int high, long fewest, Margin inlines, Margin code) {
        static Validated parse(String line) {
            List<String> cells = List.of(line.split("\t"));
            return new Validated(
                    cells.subList(0, 6),
                    List.of(cells.get(6).split(",")),
                    Integer.parseInt(cells.get(7)),
                    Integer.parseInt(cells.get(8)),
                    Long.parseLong(cells.get(9)),
                    new Margin(Double.parseDouble(cells.get(10)), Double.parseDouble(cells.get(11))),
                    new Margin(Double.parseDouble(cells.get(12)), Double.parseDouble(cells.get(13))));
        }
    }

    private Ranges() {}

    static @Nullable Validated find(Sums sums) {
        Group group = sums.group();
        List<String> kind = List.of(
                group.compiler(),
                String.valueOf(group.tier()),
                String.valueOf(group.regime()),
                sums.settings().conditions(),
                sums.over(),
                sums.change().flag().text);
        String jdk = sums.settings().flags().getOrDefault("release", "");
        return ALL.stream()
                .filter(row -> row.kind.equals(kind) && row.jdks.contains(jdk))
                .findFirst()
                .orElse(null);
    }

    /** What an error grows with: the predicted change in inlines, and what the lake lacks of the new callees. */
    static double change(double inlinesRatio, double unknownShare) {
        double change = Math.abs(Math.log(inlinesRatio));
        return change + GAP_WEIGHT * unknownShare * Math.min(1, change / FULL_GAP_FROM);
    }

    /** The margin if it is narrow, or no more than half of the predicted change; else NaN. */
    static double ifUseful(double margin, double ratio) {
        return Double.isFinite(margin) && margin <= Math.max(NARROW, Math.abs(Math.log(ratio)) / 2)
                ? margin
                : Double.NaN;
    }

    private static List<Validated> load() {
        try (InputStream in = Objects.requireNonNull(Ranges.class.getResourceAsStream("ranges.tsv"))) {
            return new String(in.readAllBytes(), UTF_8)
                    .lines()
                    .filter(line -> !line.startsWith("#"))
                    .map(Validated::parse)
                    .toList();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
