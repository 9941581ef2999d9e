package dev.jitlake.ingest.dotnet.listing;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class XmlNamesTest {
    @ParameterizedTest
    @ValueSource(
            strings = {
                "Program:<Main>$(System.String[])",
                "Program:<<Main>$>g__Local|0_0[int](int[,][],int&):int",
                "A.B+<>c__DisplayClass1_0`1[System.__Canon]:<Run>b__0():this",
                "<PrivateImplementationDetails>:Hash(<>f__AnonymousType0`2[int,A.B+<>c]):uint",
                "A.List`1[A.B+<Run>d__3]:System.Collections.Generic.IEnumerable<System.Byte[]>.GetEnumerator():this",
                "A.B+<System-IEnumerable<A-Pair<K\\,V>>-GetEnumerator>d__1[int]:MoveNext():bool:this",
                "List`1[__Canon][System.__Canon]:Add(__Canon):this",
                "<Main>b__0"
            })
    void whatTheJitEscapedComesBack(String name) {
        String escaped = name.replace('<', '[').replace('>', ']').replace('&', '#');

        assertThat(XmlNames.unescape(escaped)).isEqualTo(name);
    }
}
