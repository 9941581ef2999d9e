package dev.jitlake.ingest.hotspot.log;

import java.util.Locale;

/** The attributes of a log that matter here. */
enum Attribute {
    ACTION,
    ARGUMENTS,
    BCI,
    BYTES,
    CLASS,
    CLASS_ID,
    COMMENT,
    COMPILER,
    COMPILE_ID,
    COMPILE_KIND,
    COUNT,
    CPU_NS,
    EXACT,
    FILENAME,
    FLAGS,
    HOLDER,
    ID,
    IICOUNT,
    INLINED_BYTES,
    INLINE_ID,
    INSTS_OFFSET,
    KIND,
    KLASS,
    LEVEL,
    LOCK,
    METHOD,
    NAME,
    NMSIZE,
    NODES,
    OSR_BCI,
    PROCESS,
    PROF_FACTOR,
    REASON,
    RECEIVER,
    RECEIVER2,
    RECEIVER2_COUNT,
    RECEIVER_COUNT,
    RETURN,
    STAMP,
    STUB_OFFSET,
    SUCCESS,
    THREAD,
    TIME_MS,
    TYPE,
    USES,
    VIRTUAL;

    final String text = name().toLowerCase(Locale.ROOT);
    final long key = ByteSearch.key(text);
}
