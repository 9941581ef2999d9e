package dev.jitlake.jobs.report;

import dev.jitlake.jobs.html.Html;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A method's name where there is little room. */
final class MethodName {
    private MethodName() {}

    /** The name without its package or namespace, which the tables have. */
    static String brief(@Nullable Object method) {
        return Html.label(Objects.toString(method, "an unnamed method").replaceFirst("^[^:\\[<]*\\.", ""));
    }
}
