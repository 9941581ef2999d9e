package dev.jitlake.schemas;

import static org.assertj.core.api.Assertions.assertThat;

import java.lang.invoke.MethodType;
import java.lang.reflect.Field;
import java.lang.reflect.Proxy;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class InlineRowTest {
    @Test
    void copiesEachFieldToItsOwnColumn() throws IllegalAccessException {
        List<Field> fields = List.of(InlineRow.class.getDeclaredFields());
        for (Field changed : fields) {
            InlineRow row = new InlineRow(Outcome.REFUSED);
            changed.set(row, someValue(changed.getType()));
            List<String> expected = new ArrayList<>();
            for (Field field : fields) {
                expected.add(String.valueOf(field.get(row)));
            }

            List<String> copied = new ArrayList<>();
            row.copyTo((Cells) Proxy.newProxyInstance(
                    Cells.class.getClassLoader(),
                    new Class<?>[] {Cells.class},
                    (cells, add, value) -> copied.add(String.valueOf(value[0]))));

            assertThat(copied).as(changed.getName()).isEqualTo(expected);
        }
    }

    private static Object someValue(Class<?> type) {
        return Stream.<Object>of(7, 7L, 7.5, true, "text", Outcome.CALLED)
                .filter(MethodType.methodType(type).wrap().returnType()::isInstance)
                .findFirst()
                .orElseThrow();
    }
}
