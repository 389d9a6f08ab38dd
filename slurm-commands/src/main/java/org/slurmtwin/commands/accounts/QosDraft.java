package org.slurmtwin.commands.accounts;

import static com.google.common.base.Preconditions.checkArgument;

import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.TreeSet;
import org.slurmtwin.model.TimeLimit;
import org.slurmtwin.model.accounts.Limit;
import org.slurmtwin.model.accounts.Limits;
import org.slurmtwin.model.accounts.Qos;

/** A QOS while its settings are read. */
final class QosDraft {
  final Set<String> preempts = new TreeSet<>();

  private final String name;
  private final Set<String> modes = new TreeSet<>();
  private final Set<String> flags = new TreeSet<>();
  private long priority;
  private long graceSeconds;
  private long exemptSeconds = -1;
  private double usageFactor = -1;
  private double usageThreshold = -1;
  private double limitFactor = -1;
  private Limits limits = Limits.NONE;

  QosDraft(String name) {
    this.name = name;
  }

  static QosDraft of(Qos built) {
    var draft = new QosDraft(built.name());
    draft.preempts.addAll(built.preempts());
    built.preemptMode().forEach(mode -> draft.modes.add(SacctmgrKeys.plain(mode)));
    built.flags().forEach(flag -> draft.flags.add(SacctmgrKeys.plain(flag)));
    draft.priority = built.priority();
    draft.graceSeconds = built.graceSeconds();
    draft.exemptSeconds = built.preemptExemptTime().map(TimeLimit::seconds).orElse(-1L);
    draft.usageFactor = built.usageFactor();
    draft.usageThreshold = built.usageThreshold().orElse(-1);
    draft.limitFactor = built.limitFactor().orElse(-1);
    draft.limits = built.limits();
    return draft;
  }

  /** Returns whether a QOS has this setting in the model. */
  boolean set(Setting setting) {
    Limit limit = SacctmgrKeys.limit(setting.key());
    if (limit != null) {
      limits = SacctmgrKeys.apply(setting, limit, limits);
      return true;
    }
    switch (setting.key()) {
      case "priority" -> priority = Math.max(0, setting.whole());
      case "gracetime" ->
          graceSeconds =
              Math.max(0, setting.value().contains(":") ? setting.seconds() : setting.whole());
      case "preemptexempttime" -> exemptSeconds = setting.seconds();
      case "usagefactor" -> usageFactor = setting.decimal();
      case "usagethreshold" -> usageThreshold = setting.decimal();
      case "limitfactor" -> limitFactor = setting.decimal();
      case "preempt" -> setting.change(preempts);
      case "preemptmode" -> change(setting, modes, Qos.PreemptMode.class);
      case "flags" -> change(setting, flags, Qos.Flag.class);
      default -> {
        return false;
      }
    }
    return true;
  }

  private static <E extends Enum<E>> void change(
      Setting setting, Set<String> words, Class<E> type) {
    List<String> known = Arrays.stream(type.getEnumConstants()).map(SacctmgrKeys::plain).toList();
    for (String word : setting.clears() ? List.<String>of() : setting.names()) {
      checkArgument(
          known.contains(word) || word.equals("cluster") || word.equals("partqos"),
          "%s cannot be '%s'; write some of %s",
          setting.key(),
          word,
          String.join(", ", known));
    }
    setting.change(words);
  }

  private static <E extends Enum<E>> Set<E> constants(Set<String> words, Class<E> type) {
    Set<E> constants = EnumSet.allOf(type);
    constants.removeIf(constant -> !words.contains(SacctmgrKeys.plain(constant)));
    return constants;
  }

  Qos build() {
    return new Qos(
        name,
        priority,
        List.copyOf(preempts),
        constants(modes, Qos.PreemptMode.class),
        graceSeconds,
        exemptSeconds < 0 ? Optional.empty() : Optional.of(new TimeLimit(exemptSeconds)),
        constants(flags, Qos.Flag.class),
        usageFactor < 0 ? 1 : usageFactor,
        usageThreshold < 0 ? OptionalDouble.empty() : OptionalDouble.of(usageThreshold),
        limitFactor < 0 ? OptionalDouble.empty() : OptionalDouble.of(limitFactor),
        limits);
  }
}
