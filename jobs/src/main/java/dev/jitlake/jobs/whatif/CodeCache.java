package dev.jitlake.jobs.whatif;

import java.util.HashMap;
import java.util.Map;

/** The code that a run has installed so far. C2 spares callees whose code is large, so one change leads to another. */
final class CodeCache {
    private final Map<Method, Double> optimized = new HashMap<>();

    void install(Compilation compilation, double codeBytes) {
        if (!compilation.isOsr()) {
            double bytes = compilation.compiler().equals("c2") && !Double.isNaN(codeBytes) ? codeBytes : 0;
            optimized.put(compilation.root().callee, bytes);
        }
    }

    /** Whether either compiler has compiled the method. */
    boolean has(Method method) {
        return optimized.containsKey(method);
    }

    /** 0 unless the method's latest code is C2's. */
    double optimizedBytes(Method method) {
        return optimized.getOrDefault(method, 0.0);
    }
}
