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
    COMPILE_ID,
    COMPILE_KIND,
    COMPILER,
    COUNT,
    CPU_NS,
    EXACT,
    FILENAME,
    FLAGS,
    FREE_CODE_CACHE,
    HOLDER,
    ID,
    IICOUNT,
    INLINE_ID,
    INLINED_BYTES,
    INSTS_OFFSET,
    KIND,
    KLASS,
    LEVEL,
    LOCK,
    METHOD,
    NAME,
    NMETHODS,
    NMSIZE,
    NODES,
    OSR_BCI,
    PROCESS,
    PROF_FACTOR,
    REASON,
    RECEIVER,
    RECEIVER_COUNT,
    RECEIVER2,
    RECEIVER2_COUNT,
    RETURN,
    STAMP,
    STUB_OFFSET,
    SUCCESS,
    THREAD,
    TIME_MS,
    TYPE,
    USES,
    VIRTUAL,
    ZOMBIE;

    final String text = name().toLowerCase(Locale.ROOT);
    final long key = ByteSearch.key(text);
}
