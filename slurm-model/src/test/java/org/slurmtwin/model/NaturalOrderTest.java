package org.slurmtwin.model;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.Test;
import org.slurmtwin.model.internal.NaturalOrder;

class NaturalOrderTest {
  @Test
  void numbersCompareByValueUnlessTheyBeginWithZero() {
    assertInOrder(
        List.of("N2", "n", "n-1", "n001", "n01", "n010", "n09", "n1", "n1a", "n9", "n10", "n_1"));
    assertInOrder(List.of("r2n9", "r2n10", "r10n1", "r99999999999999999999999n1"));
  }

  @Provide
  Arbitrary<List<String>> names() {
    return Arbitraries.strings()
        .withChars("019a-")
        .ofMaxLength(5)
        .list()
        .uniqueElements()
        .ofMaxSize(12);
  }

  @Property(seed = "1", tries = 300)
  void isATotalOrder(@ForAll("names") List<String> names) {
    var sorted = new ArrayList<>(names);
    sorted.sort(NaturalOrder.INSTANCE);
    assertInOrder(sorted);
  }

  private static void assertInOrder(List<String> names) {
    for (int i = 0; i < names.size(); i++) {
      for (int j = 0; j < names.size(); j++) {
        assertThat(Integer.signum(NaturalOrder.INSTANCE.compare(names.get(i), names.get(j))))
            .as("%s against %s", names.get(i), names.get(j))
            .isEqualTo(Integer.compare(i, j));
      }
    }
  }
}
