/* The CLR profiler of "jitlake capture dotnet --marginal". At the request of Profiler.cs it has one method compiled
   again, answers the inliner's queries from a list, and takes the compile's CPU time and size. For "jitlake tune
   dotnet" it only sums the CPU time of all compiles, in a file in the folder JITLAKE_JIT_TIMES.

   No header of the SDK is needed: an interface is a table of functions, and the slots are those of corprof.idl. */
#include <limits.h>
#include <pthread.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <time.h>
#include <unistd.h>

typedef struct { void **slots; } Object;
typedef uintptr_t Id;
typedef int32_t Status;

enum { QUERY_INTERFACE = 0, CREATE_INSTANCE = 3, SLOTS = 256 };

/* ICorProfilerCallback10 */
enum { INITIALIZE = 3, JIT_INLINING = 28, REJIT_STARTED = 83, REJIT_FINISHED = 85, EVENT_DELIVERED = 95 };
enum { JIT_STARTED = 23, JIT_FINISHED = 24, DYNAMIC_JIT_STARTED = 92, DYNAMIC_JIT_FINISHED = 93 };

/* ICorProfilerInfo12 */
enum { FUNCTION_INFO = 15, REQUEST_REJIT = 73, CODE_INFO = 75, SET_EVENTS = 82, START_SESSION = 101, STOP_SESSION = 103 };

enum { MONITOR_JIT_COMPILATION = 0x20, ENABLE_REJIT = 0x40000, HIGH_MONITOR_EVENT_PIPE = 0x80 };
enum { JIT_TRACING_KEYWORD = 0x1000, VERBOSE = 5, NO_EVENT = 0 };

static const struct { uint32_t a; uint16_t b, c; uint8_t d[8]; } INFO_INTERFACE =
    {0x27B24CCD, 0x1CB1, 0x47C5, {0x96, 0xEE, 0x98, 0x19, 0x0D, 0xC3, 0x09, 0x59}};

#define CALL(object, slot, ...) ((Status (*)(Object *, __VA_ARGS__))(object)->slots[slot])

/* As Profiler.cs declares it. The log has, for each query and event: its event id, its length and its bytes. */
typedef struct { int64_t cpu_ns; int64_t code_bytes; int64_t log_bytes; uint8_t *log; } Compile;

static void *callback_slots[SLOTS], *factory_slots[SLOTS];
static Object callback = {callback_slots}, factory = {factory_slots}, *info;
static uint64_t session;
static Compile compile;
static int64_t log_capacity;

/* The callee to allow at each query, or 0. A count below 0 allows all. */
static const Id *allowed;
static int32_t allowed_count, queries;

/* Other threads, and the driver's own methods, compile undisturbed. */
static __thread enum { IDLE, REQUESTED, COMPILING } state;

static int64_t cpu_ns(void) {
    struct timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return now.tv_sec * INT64_C(1000000000) + now.tv_nsec;
}

static void append(const void *bytes, int64_t length) {
    if (compile.log_bytes + length > log_capacity) {
        log_capacity = 2 * (compile.log_bytes + length);
        compile.log = realloc(compile.log, log_capacity);
        if (!compile.log) abort();
    }
    memcpy(compile.log + compile.log_bytes, bytes, length);
    compile.log_bytes += length;
}

static void record(uint32_t event, uint32_t length, const void *bytes) {
    if (session && state == COMPILING) {
        append((uint32_t[]){event, length}, 2 * sizeof(uint32_t));
        append(bytes, length);
    }
}

static Status on_rejit_started(void) {
    if (state == REQUESTED) {
        state = COMPILING;
        compile.cpu_ns = -cpu_ns();
    }
    return 0;
}

static Status on_inlining(Object *self, Id caller, Id callee, int32_t *is_allowed) {
    *is_allowed = 1;
    if (state == COMPILING) {
        *is_allowed = allowed_count < 0 || (queries < allowed_count && allowed[queries] == callee);
        queries++;
        record(NO_EVENT, 2 * sizeof(Id), (Id[]){caller, callee});
    }
    return 0;
}

static Status on_event(Object *self, Id provider, uint32_t event, uint32_t version, uint32_t metadata_length,
                       const void *metadata, uint32_t length, const void *bytes) {
    record(event, length, bytes);
    return 0;
}

static Status on_rejit_finished(Object *self, Id function, Id version, Status status) {
    if (state != COMPILING) return 0;
    compile.cpu_ns += cpu_ns();
    state = IDLE;
    struct { Id start; size_t bytes; } parts[2];
    uint32_t count;
    if (status >= 0
        && CALL(info, CODE_INFO, Id, Id, uint32_t, uint32_t *, void *)(info, function, version, 2, &count, parts) >= 0) {
        compile.code_bytes = parts[0].bytes + (count > 1 ? parts[1].bytes : 0);
    }
    return 0;
}

static void *request_rejit(void *function) {
    Id type, module;
    uint32_t token;
    Status status = CALL(info, FUNCTION_INFO, void *, Id *, Id *, uint32_t *)(info, function, &type, &module, &token);
    if (status >= 0) status = CALL(info, REQUEST_REJIT, uint32_t, Id *, uint32_t *)(info, 1, &module, &token);
    return (void *)(intptr_t)status;
}

static void *start_session(void *unused) {
    struct { const void *name; uint64_t keywords; uint32_t level; const void *filter; } provider =
        {u"Microsoft-Windows-DotNETRuntime", JIT_TRACING_KEYWORD, VERBOSE, NULL};
    return (void *)(intptr_t)CALL(info, START_SESSION, uint32_t, void *, int32_t, uint64_t *)(info, 1, &provider, 0, &session);
}

static void *stop_session(void *unused) {
    Status status = CALL(info, STOP_SESSION, uint64_t)(info, session);
    session = 0;
    return (void *)(intptr_t)status;
}

/* The runtime refuses these calls from a thread that runs managed code. */
static Status on_native_thread(void *(*call)(void *), void *argument) {
    pthread_t thread;
    void *status;
    if (pthread_create(&thread, NULL, call, argument) || pthread_join(thread, &status)) abort();
    return (Status)(intptr_t)status;
}

int32_t jitlake_is_attached(void) { return info != NULL; }

/* Turns the runtime's inlining events on or off. */
Status jitlake_log(int32_t is_on) { return on_native_thread(is_on ? start_session : stop_session, NULL); }

/* Drops the function's code. The caller has it compiled next, and keeps the callees until then. */
Status jitlake_begin(void *function, const Id *callees, int32_t count) {
    allowed = callees;
    allowed_count = count;
    queries = 0;
    compile.code_bytes = compile.log_bytes = 0;
    state = REQUESTED;
    return on_native_thread(request_rejit, function);
}

/* Its size is 0 if nothing was compiled. */
void jitlake_end(Compile *result) {
    state = IDLE;
    *result = compile;
}

/* Mapped from the file, so that it is there however the process ends. */
static int64_t *total_ns;
static __thread int64_t counted_until;

static Status on_jit_started(void) {
    counted_until = cpu_ns();
    return 0;
}

/* Of a compile that another interrupts, as when it loads an assembly, only the rest counts. */
static Status on_jit_finished(void) {
    int64_t now = cpu_ns();
    __atomic_fetch_add(total_ns, now - counted_until, __ATOMIC_RELAXED);
    counted_until = now;
    return 0;
}

static Status sum_jit_time(Object *runtime, const char *folder) {
    char name[PATH_MAX];
    snprintf(name, sizeof name, "%s/XXXXXX", folder);
    int file = mkstemp(name);
    if (file < 0 || ftruncate(file, sizeof *total_ns)) abort();
    total_ns = mmap(NULL, sizeof *total_ns, PROT_READ | PROT_WRITE, MAP_SHARED, file, 0);
    if (total_ns == MAP_FAILED) abort();
    close(file);
    callback_slots[JIT_STARTED] = callback_slots[DYNAMIC_JIT_STARTED] = on_jit_started;
    callback_slots[JIT_FINISHED] = callback_slots[DYNAMIC_JIT_FINISHED] = on_jit_finished;
    return CALL(runtime, SET_EVENTS, uint32_t, uint32_t)(runtime, MONITOR_JIT_COMPILATION, 0);
}

static Status initialize(Object *self, Object *runtime) {
    Object *found;
    const char *folder = getenv("JITLAKE_JIT_TIMES");
    Status status = CALL(runtime, QUERY_INTERFACE, const void *, Object **)(runtime, &INFO_INTERFACE, &found);
    if (status >= 0 && folder) return sum_jit_time(found, folder);
    if (status >= 0) {
        status = CALL(found, SET_EVENTS, uint32_t, uint32_t)(found, MONITOR_JIT_COMPILATION | ENABLE_REJIT, HIGH_MONITOR_EVENT_PIPE);
    }
    if (status >= 0) info = found;
    return status;
}

static Status ignore(void) { return 0; }

/* Each version of the callback interface only adds slots, so one table serves them all. */
static Status query_interface(Object *self, const void *interface, Object **result) {
    *result = self;
    return 0;
}

static Status create_instance(Object *self, void *outer, const void *interface, Object **result) {
    return query_interface(&callback, interface, result);
}

Status DllGetClassObject(const void *class_id, const void *interface, Object **result) {
    for (int slot = 0; slot < SLOTS; slot++) callback_slots[slot] = factory_slots[slot] = ignore;
    callback_slots[QUERY_INTERFACE] = factory_slots[QUERY_INTERFACE] = query_interface;
    factory_slots[CREATE_INSTANCE] = create_instance;
    callback_slots[INITIALIZE] = initialize;
    callback_slots[JIT_INLINING] = on_inlining;
    callback_slots[REJIT_STARTED] = on_rejit_started;
    callback_slots[REJIT_FINISHED] = on_rejit_finished;
    callback_slots[EVENT_DELIVERED] = on_event;
    return query_interface(&factory, interface, result);
}
