package dev.jitlake.schemas;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** What a column holds and what NULL means in it; the table reference is made from these sentences. */
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.FIELD)
@interface Meaning {
    String value();
}
