package dev.jitlake.ingest.hotspot.log;

import com.carrotsearch.hppc.LongObjectHashMap;

/** The elements of a log that matter here. All others are {@link #OTHER}. */
enum Tag {
    HOTSPOT_LOG("hotspot_log"),
    END_HOTSPOT_LOG("/hotspot_log"),
    RELEASE("release"),
    FLAGS("flags"),
    ARGS("args"),
    PROPERTIES("properties"),
    TTY("tty"),
    END_TTY("/tty"),
    THREAD_LOGFILE("thread_logfile"),
    WRITER("writer"),
    TASK_QUEUED("task_queued"),
    NMETHOD("nmethod"),
    UNCOMMON_TRAP("uncommon_trap"),
    JVMS("jvms"),
    MAKE_NOT_ENTRANT("make_not_entrant"),
    MAKE_UNLOADED("make_unloaded"),
    DEPENDENCY_FAILED("dependency_failed"),
    CODE_CACHE("code_cache"),
    CODE_CACHE_FULL("code_cache_full"),
    START_COMPILE_THREAD("start_compile_thread"),
    FRAGMENT("fragment"),
    END_FRAGMENT("/fragment"),
    TASK("task"),
    TASK_DONE("task_done"),
    FAILURE("failure"),
    TYPE("type"),
    KLASS("klass"),
    METHOD("method"),
    PARSE("parse"),
    END_PARSE("/parse"),
    PARSE_DONE("parse_done"),
    BC("bc"),
    CALL("call"),
    INLINE_SUCCESS("inline_success"),
    INLINE_FAIL("inline_fail"),
    INTRINSIC("intrinsic"),
    DIRECT_CALL("direct_call"),
    VIRTUAL_CALL("virtual_call"),
    PREDICTED_CALL("predicted_call"),
    ELIMINATE_ALLOCATION("eliminate_allocation"),
    END_ELIMINATE_ALLOCATION("/eliminate_allocation"),
    ELIMINATE_BOXING("eliminate_boxing"),
    END_ELIMINATE_BOXING("/eliminate_boxing"),
    ELIMINATE_LOCK("eliminate_lock"),
    END_ELIMINATE_LOCK("/eliminate_lock"),
    INLINE_ID("inline_id"),
    LATE_INLINE("late_inline"),
    END_LATE_INLINE("/late_inline"),
    OTHER("?other"),
    /** A line that is not an element. */
    TEXT("?text"),
    /** The end of the file. */
    END("?end");

    private static final LongObjectHashMap<Tag> BY_KEY = new LongObjectHashMap<>(256);

    static {
        for (Tag tag : values()) {
            BY_KEY.put(tag.key, tag);
        }
    }

    private final long key;

    Tag(String name) {
        this.key = ByteSearch.key(name);
    }

    static Tag of(long key) {
        return BY_KEY.getOrDefault(key, OTHER);
    }
}
