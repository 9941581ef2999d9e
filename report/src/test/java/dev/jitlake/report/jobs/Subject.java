package dev.jitlake.report.jobs;

import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.Comparator;

/** A program for a real VM to compile, with a method for each rule. Calling every method by reflection compiles them all. */
public final class Subject {
    private final int state;

    private Subject(int x) {
        state = x * x * 3 + x * 5 + (x >> 1) + (x >> 2) + (x >> 3) + (x >> 4) + (x >> 5) + (x >> 6) + (x >> 7)
                + leaf(x);
    }

    public static void main(String[] args) throws ReflectiveOperationException {
        Method[] methods = Subject.class.getDeclaredMethods();
        Arrays.sort(methods, Comparator.comparing(Method::getName));
        for (Method method : methods) {
            if (method.getReturnType() == int.class) {
                method.invoke(null, 3);
            }
        }
    }

    static int root(int x) {
        return medium(x) + large(x) + wide(x) + fairlyWide(x) + recursive(x) + first(x);
    }

    /** C2 takes a constructor's call for hot. */
    static int constructs(int x) {
        return new Subject(x).state;
    }

    static int leaf(int x) {
        return x + 1;
    }

    /** Between 20 and 35 bytes. */
    static int medium(int x) {
        return leaf(x) + leaf(x + 1) + leaf(x + 2) + leaf(x + 3);
    }

    /** Between 35 and 70 bytes, and calls another such. */
    static int large(int x) {
        return medium(x) + inner(x) + leaf(x + 1) + leaf(x + 2) + leaf(x + 3) + leaf(x + 4) + leaf(x + 5);
    }

    static int inner(int x) {
        return leaf(x) + leaf(x + 1) + leaf(x + 2) + leaf(x + 3) + leaf(x + 4) + leaf(x + 5) + leaf(x + 6);
    }

    /** Between 35 and 70 bytes, with too many locals for C1. */
    static int wide(int x) {
        long a = x + 1L;
        long b = a + x;
        long c = b + a;
        long d = c + b;
        long e = d + c;
        return leaf((int) (a + b + c + d + e));
    }

    /** Between 35 and 70 bytes, with too many locals for C1 unless it is the only compiler. */
    static int fairlyWide(int x) {
        int a = x + leaf(x);
        int b = a + leaf(a);
        int c = b + leaf(b);
        int d = c + leaf(c);
        return a + b + c + d;
    }

    static int recursive(int x) {
        return x <= 0 ? leaf(x) + leaf(x + 1) + leaf(x + 2) + leaf(x + 3) + leaf(x + 4) : recursive(x - 1) + 1;
    }

    static int first(int x) {
        return second(x) + 1;
    }

    static int second(int x) {
        return third(x) + 1;
    }

    static int third(int x) {
        return medium(x) + 1;
    }
}
