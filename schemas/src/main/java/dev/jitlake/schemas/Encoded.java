package dev.jitlake.schemas;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** How a column of integers is best stored, if not with a dictionary. It changes no value. */
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.FIELD)
public @interface Encoded {
    As value();

    /** The encodings. */
    enum As {
        /** For values that come again. */
        DICTIONARY,
        /** For values that lie near that of the row before, such as positions, times and running totals. */
        DELTAS,
        /** For hashes that seldom come again. */
        PLAIN
    }
}
