package org.slurmtwin.study.vary;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.base.Ascii;
import com.google.common.base.Splitter;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.slurmtwin.io.Place;
import org.slurmtwin.io.Source;
import org.slurmtwin.io.Tree;
import org.slurmtwin.simulator.Scenario;
import org.slurmtwin.simulator.policy.SchedulingPolicy;
import org.slurmtwin.simulator.workload.Workloads;
import org.slurmtwin.study.Axis;
import org.slurmtwin.study.internal.Refusals;
import org.slurmtwin.study.internal.Words;

/** Finds what each name of a variant means, and applies them in an order that makes sense. */
public final class Knobs {
  /** In the order in which they are applied, after the scenario's own keys. */
  private static final List<String> NAMES =
      List.of(
          "size",
          "dampening",
          "nodes",
          "fixed",
          "spot",
          "block_size",
          "node",
          "partition",
          "load",
          "scheduler");

  private static final List<String> SECTIONS = List.of("cloud", "ha", "checkpoint");
  private static final List<String> OF_CLOUD = List.of("autoscaler", "boot");
  private static final String PARAMETER = "param";
  private static final String DISCOUNT = "reserved_discount";

  /** A name such as {@code partition.gpu.MaxTime} has the head {@code partition}, and a rest. */
  private record Knob(String name, String head, String rest, String value) {
    static Knob of(Map.Entry<String, String> setting) {
      String[] parts = setting.getKey().split("\\.", 2);
      return new Knob(
          setting.getKey(),
          Ascii.toLowerCase(parts[0]),
          parts.length > 1 ? parts[1] : "",
          setting.getValue());
    }

    /** Keys of slurm.conf go last. */
    int rank() {
      return NAMES.contains(head) ? NAMES.indexOf(head) : NAMES.size();
    }

    String typed() {
      return name + "=" + value;
    }

    /** Words a fault as the knob's. A message has its fix after a semicolon. */
    <T> T attempt(Supplier<T> action) {
      try {
        return action.get();
      } catch (IllegalArgumentException e) {
        String[] parts = String.valueOf(e.getMessage()).split("; ", 2);
        throw Refusals.of(
            "bad-setting", typed(), parts[0], parts.length > 1 ? parts[1] : "correct it");
      }
    }
  }

  private Knobs() {}

  /** Returns the other axes that have one value, and so hold for every variant. */
  public static Map<String, String> fixedBeside(Axis axis, List<Axis> axes) {
    Map<String, String> settings = new LinkedHashMap<>();
    axes.stream()
        .filter(other -> !other.equals(axis) && other.values().size() == 1)
        .forEach(other -> settings.put(other.name(), other.values().get(0)));
    return settings;
  }

  public static Draft turn(Scenario base, Inputs inputs, Map<String, String> settings) {
    List<Knob> knobs =
        settings.entrySet().stream()
            .map(Knob::of)
            .sorted(Comparator.comparingInt(Knob::rank))
            .toList();
    Tree keys = inputs.keys();
    double discount = 0;
    for (Knob knob : knobs) {
      Tree before = keys;
      keys = knob.attempt(() -> withKey(before, knob, base));
      discount =
          knob.head.equals(DISCOUNT) ? knob.attempt(() -> Numbers.share(knob.value)) : discount;
    }
    var draft = new Draft(base, inputs, keys, !keys.equals(inputs.keys()));
    double reserved = discount;
    knobs.forEach(knob -> knob.attempt(() -> apply(knob, draft, reserved)));
    return draft;
  }

  private static Tree withKey(Tree keys, Knob knob, Scenario base) {
    Place place = Source.of("command line", knob.typed()).at(1, 1, knob.typed().length());
    if (knob.head.equals(PARAMETER)) {
      checkArgument(
          keys.get("template").isPresent(), "the scenario names no template; add template: to it");
      return Keys.withParameter(keys, knob.rest, knob.value, place);
    } else if (knob.head.equals("size")) {
      return VmKnobs.withSize(
          keys, VmKnobs.array(base.cloud(), knob.rest).name(), knob.value, place);
    } else if (OF_CLOUD.contains(knob.head) || SECTIONS.contains(knob.head)) {
      String path = OF_CLOUD.contains(knob.head) ? "cloud." + knob.name : knob.name;
      checkArgument(path.contains("."), "%s has several keys; name one, as in cloud.boot", path);
      return Keys.with(keys, Splitter.on('.').splitToList(path), knob.value, place);
    }
    return keys;
  }

  private static Draft apply(Knob knob, Draft draft, double discount) {
    String value = knob.value;
    switch (knob.head) {
      case "size" -> VmKnobs.followSize(draft, knob.rest, value);
      case "dampening" -> VmKnobs.dampen(draft, knob.rest, value);
      case "spot" -> VmKnobs.spot(draft, knob.rest, Numbers.share(value));
      case "nodes" -> NodeKnobs.resize(draft, knob.rest, Numbers.count(value));
      case "fixed" -> NodeKnobs.fix(draft, knob.rest, Numbers.count(value), discount);
      case "block_size" -> NodeKnobs.blocks(draft, Numbers.count(value));
      case "node", "partition" -> ConfKnobs.onLine(draft, knob.head, knob.rest, value);
      case "load" -> {
        double factor = Numbers.factor(value);
        draft.changeJobs(jobs -> factor == 1 ? jobs : Workloads.scale(jobs, factor, 1));
        draft.step("the load is multiplied by " + Words.exact(factor));
      }
      case "scheduler" -> {
        draft.change(scenario -> scenario.withPolicy(policy(value)));
        draft.step("the scheduler is " + value);
      }
      default -> {
        List<String> others =
            Stream.of(SECTIONS, OF_CLOUD, List.of(PARAMETER, DISCOUNT))
                .flatMap(List::stream)
                .toList();
        if (!others.contains(knob.head)) {
          ConfKnobs.global(
              draft, knob.name, value, Stream.concat(NAMES.stream(), others.stream()).toList());
        }
      }
    }
    return draft;
  }

  private static SchedulingPolicy policy(String name) {
    return switch (Ascii.toLowerCase(name)) {
      case "slurm" -> SchedulingPolicy.slurm();
      case "fcfs" -> SchedulingPolicy.fcfs();
      case "easy" -> SchedulingPolicy.easy();
      default ->
          throw new IllegalArgumentException(
              "there is no scheduler " + name + "; use slurm, fcfs or easy");
    };
  }
}
