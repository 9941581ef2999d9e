package dev.jitlake.ingest;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import org.junit.jupiter.api.condition.EnabledIf;

/** Marks a class that reads {@link Fixtures#SAMPLES}, and skips it where they are absent. */
@Target(ElementType.TYPE)
@Retention(RetentionPolicy.RUNTIME)
@EnabledIf(
        value = "dev.jitlake.ingest.Fixtures#hasSamples",
        disabledReason = "needs the large and third-party samples, which are not in the repository")
public @interface NeedsSamples {}
