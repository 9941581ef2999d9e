package dev.jitlake.ingest.hotspot.log;

import java.util.Locale;

/** The attributes of a log that matter here. */
enum Attribute {
    ACTION,
    ARGUMENTS,
    BCI,
    BYTES,
    COMMENT,
    COMPILE_ID,
    COMPILE_KIND,
    COMPILER,
    COUNT,
    CPU_NS,
    FILENAME,
    FLAGS,
    HOLDER,
    ID,
    IICOUNT,
    INLINE_ID,
    INLINED_BYTES,
    LEVEL,
    METHOD,
    NAME,
    NMSIZE,
    NODES,
    OSR_BCI,
    PROCESS,
    PROF_FACTOR,
    REASON,
    RETURN,
    STAMP,
    SUCCESS,
    THREAD,
    TIME_MS,
    USES;

    final String text = name().toLowerCase(Locale.ROOT);
    final long key = ByteSearch.key(text);
}
