package dev.jitlake.lab.marginal;

import dev.jitlake.capture.CaptureFolder;
import dev.jitlake.ingest.steps.MeasuredRoot;
import dev.jitlake.ingest.steps.StepsHeader;
import dev.jitlake.schemas.JitlakeException;
import dev.jitlake.schemas.StepStatus;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;

/** Counts what the steps files of a capture hold, those of earlier calls included. */
public final class StepSummary {
    private final Map<StepStatus, Integer> steps = new EnumMap<>(StepStatus.class);
    private int roots;
    private int natural;
    private int leftOut;

    private StepSummary() {}

    /** The lines for the end of a capture. */
    public static List<String> of(Path folder) {
        StepSummary summary = new StepSummary();
        try {
            for (Path file : CaptureFolder.finishedFiles(folder, ".steps.jsonl")) {
                try (Stream<String> lines = Files.lines(file)) {
                    lines.skip(1).forEach(line -> summary.add(StepsHeader.JSON.fromJson(line, MeasuredRoot.class)));
                }
            }
        } catch (IOException e) {
            throw new JitlakeException(folder + ": cannot count its steps: " + JitlakeException.causeOf(e), e);
        }
        return summary.lines();
    }

    private void add(MeasuredRoot root) {
        if (!root.steps().isEmpty()) {
            roots++;
            natural += Objects.equals(root.wholeCodeBytes(), root.naturalCodeBytes()) ? 1 : 0;
            leftOut += root.inlinesLeftOut();
            root.steps().forEach(step -> steps.merge(step.status(), 1, Integer::sum));
        }
    }

    private List<String> lines() {
        if (roots == 0) {
            return List.of("Inlines: none measured, since no root that was compiled inlines anything");
        }
        List<String> lines = new ArrayList<>();
        lines.add(String.format(
                Locale.ROOT,
                "Inlines: %,d measured, of %,d in %,d roots",
                steps.getOrDefault(StepStatus.MEASURED, 0),
                leftOut + steps.values().stream().mapToInt(Integer::intValue).sum(),
                roots));
        steps.forEach((status, count) -> {
            if (status != StepStatus.MEASURED) {
                lines.add(String.format(Locale.ROOT, "%,9d %s", count, cause(status)));
            }
        });
        if (leftOut > 0) {
            lines.add(String.format(Locale.ROOT, "%,9d lie beyond --max-inlines", leftOut));
        }
        lines.add(String.format(
                Locale.ROOT,
                "With the whole tree, %,d of the %,d roots (%.1f%%) have the size of their natural compile",
                natural,
                roots,
                100.0 * natural / roots));
        return lines;
    }

    private static String cause(StepStatus status) {
        return switch (status) {
            case MEASURED -> "were measured";
            case NOT_ADDED -> "were not inlined when asked for";
            case NOT_ALONE -> "could not be added alone";
            case UNNAMEABLE -> "cannot be named to the JIT";
            case UNSTABLE -> "had another size when compiled again";
            case FAILED -> "were lost with a compile that failed";
        };
    }
}
