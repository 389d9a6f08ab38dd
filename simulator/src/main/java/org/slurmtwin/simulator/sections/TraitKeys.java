package org.slurmtwin.simulator.sections;

import com.google.common.base.Ascii;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import org.slurmtwin.io.Tree;
import org.slurmtwin.simulator.cloud.VmTraits;
import org.slurmtwin.simulator.cloud.VmTraits.Fraction;
import org.slurmtwin.simulator.cloud.VmTraits.Hazard;
import org.slurmtwin.simulator.cloud.VmTraits.Step;

/** Reads the keys that say how VMs behave, which the cloud and each array may have. */
final class TraitKeys {
  static final List<String> KEYS =
      Stream.of(Step.values(), Fraction.values(), Hazard.values())
          .<Enum<?>>flatMap(Arrays::stream)
          .map(TraitKeys::key)
          .toList();

  private TraitKeys() {}

  static VmTraits read(Tree tree, Values values) {
    return new VmTraits(
        read(Step.class, tree, values, TimeSyntax::distribution),
        read(Fraction.class, tree, values, Values::fraction),
        read(Hazard.class, tree, values, TimeSyntax::perHour));
  }

  private static <K extends Enum<K>, V> Map<K, V> read(
      Class<K> kind, Tree tree, Values values, Function<String, V> parser) {
    Map<K, V> found = new EnumMap<>(kind);
    for (K trait : kind.getEnumConstants()) {
      values.parse(tree.get(key(trait)), key(trait), parser).ifPresent(v -> found.put(trait, v));
    }
    return found;
  }

  static String key(Enum<?> trait) {
    return Ascii.toLowerCase(trait.name()) + (trait instanceof Hazard ? "_rate" : "");
  }
}
