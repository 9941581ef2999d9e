package dev.jitlake.ingest.dotnet.listing;

import java.util.ArrayDeque;
import java.util.Deque;

/**
 * Undoes the escaping of names in inline XML, where angle brackets become square ones and an ampersand a hash sign.
 * Arrays and type arguments have square brackets of their own, but those follow a name and end it.
 */
final class XmlNames {
    private static final String BEFORE_A_NAME = ".+:(,[< ";

    private XmlNames() {}

    static String unescape(String text) {
        char[] name = text.replace('#', '&').toCharArray();
        int[] closers = new int[name.length];
        Deque<Integer> open = new ArrayDeque<>();
        for (int at = 0; at < name.length; at++) {
            if (name[at] == '[') {
                open.push(at);
            } else if (name[at] == ']' && !open.isEmpty()) {
                closers[open.pop()] = at;
            }
        }
        int angledUntil = 0;
        for (int at = 0; at < name.length; at++) {
            int closer = closers[at];
            if (closer == 0) {
                continue;
            }
            // As in <Main>b__0 and <>c.
            boolean beginsName = at == 0 || BEFORE_A_NAME.indexOf(name[at - 1]) >= 0;
            // As in IEnumerable<T>.GetEnumerator, an explicit implementation.
            boolean isOfInterface = at < angledUntil || text.startsWith(".", closer + 1);
            boolean isArray = closer == at + 1 || name[at + 1] == ',';
            if (beginsName || (isOfInterface && !isArray)) {
                name[at] = '<';
                name[closer] = '>';
                angledUntil = Math.max(angledUntil, closer);
            }
        }
        return new String(name);
    }
}
