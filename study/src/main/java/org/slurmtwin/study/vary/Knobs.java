package org.slurmtwin.study.vary;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.base.Ascii;
import com.google.common.base.Splitter;
import com.google.common.collect.ImmutableSortedSet;
import com.google.common.primitives.Ints;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.slurmtwin.cloud.cyclecloud.Passwords;
import org.slurmtwin.conf.schema.Key;
import org.slurmtwin.conf.schema.Section;
import org.slurmtwin.conf.schema.Word;
import org.slurmtwin.io.Place;
import org.slurmtwin.io.Source;
import org.slurmtwin.io.Tree;
import org.slurmtwin.model.Cluster;
import org.slurmtwin.simulator.Scenario;
import org.slurmtwin.simulator.policy.SchedulingPolicy;
import org.slurmtwin.simulator.sections.ScenarioKeys;
import org.slurmtwin.simulator.workload.Workloads;
import org.slurmtwin.study.internal.Refusals;
import org.slurmtwin.study.internal.Words;

/** Finds what each name of a variant means, and applies them in an order that makes sense. */
public final class Knobs {
  private static final String DISCOUNT = "reserved_discount";

  /** These read the configuration, and are applied in this order. */
  private static final List<String> STRUCTURAL =
      List.of("size", "dampening", "nodes", "fixed", DISCOUNT, "spot", "block_size");

  /** These come after the global keys, so that a partition's own value outranks those. */
  private static final List<String> LAST =
      List.of("node", "partition", "qos", "account", "load", "scheduler");

  private static final List<String> SECTIONS = List.of("cloud", "ha", "checkpoint");
  private static final List<String> OF_CLOUD = List.of("autoscaler", "boot");
  private static final String PARAMETER = "param";
  private static final List<String> NAMES =
      Stream.of(STRUCTURAL, LAST, SECTIONS, OF_CLOUD, List.of(PARAMETER))
          .flatMap(List::stream)
          .toList();

  private Knobs() {}

  /** Whether the name is a key of slurm.conf itself, which a reader can override. */
  public static boolean isGlobalKey(String name) {
    return ConfKnobs.isGlobalKey(name);
  }

  /** Returns the variant that these settings make, on top of those that every variant has. */
  public static Draft turn(Scenario base, Inputs inputs, Map<String, String> settings) {
    return turn(base, inputs, settings, false);
  }

  /**
   * {@code otherConf} says that the inputs' slurm.conf is not the one that the base was read from.
   */
  public static Draft turn(
      Scenario base, Inputs inputs, Map<String, String> settings, boolean otherConf) {
    List<Knob> first = new ArrayList<>();
    List<Knob> knobs = new ArrayList<>();
    Set<String> varied =
        ImmutableSortedSet.copyOf(String.CASE_INSENSITIVE_ORDER, settings.keySet());
    if (varied.size() < settings.size()) {
      throw Refusals.of("bad-setting", "a name is given twice, in different case", "give it once");
    }
    for (Knob knob : knobs(inputs.overrides())) {
      if (isGlobalKey(knob.name())) {
        first.add(knob);
      } else if (!varied.contains(knob.name())) {
        knobs.add(knob);
      }
    }
    knobs.addAll(knobs(settings));
    knobs.sort(Comparator.comparingInt(knob -> rank(knob, base.cluster())));
    Tree keys = inputs.keys();
    double discount = 0;
    List<String> assumed = new ArrayList<>();
    for (Knob knob : knobs) {
      refusePassword(knob, inputs);
      Tree before = keys;
      keys = knob.get(() -> withKey(before, knob, base, assumed));
      discount =
          knob.head().equals(DISCOUNT) ? knob.get(() -> Numbers.share(knob.value())) : discount;
    }
    double reserved = discount;
    boolean refit = otherConf || !keys.equals(inputs.keys());
    var draft = new Draft(base, inputs, keys, refit, early -> apply(first, early, reserved));
    assumed.forEach(draft::assume);
    apply(knobs, draft, reserved);
    Cluster unstaged = draft.cluster();
    draft.settle();
    if (knobs.stream().anyMatch(knob -> knob.head().equals("node"))) {
      GpuFiles.follow(draft, unstaged);
    }
    return draft;
  }

  /**
   * Sees that each of the settings, all of which the draft has, can take effect in it.
   *
   * @throws InputException with the cause for the first that cannot
   */
  public static void requireEffect(Draft draft, Map<String, String> settings) {
    var effects = new ConfEffects(draft.base(), draft.scenario());
    for (Knob knob : knobs(settings)) {
      knob.run("no-effect", () -> requireEffect(knob, draft, effects));
    }
  }

  private static void requireEffect(Knob knob, Draft draft, ConfEffects effects) {
    switch (knob.head()) {
      case "account", "qos" -> AccountKnobs.requireEffect(knob, draft.base(), draft.scenario());
      case "partition" ->
          effects.requireOfPartition(
              draft.cluster().partition(knob.subject()).orElseThrow(),
              Section.PARTITION.find(knob.key()).map(Key::name).orElse(knob.key()),
              knob.value());
      case DISCOUNT ->
          checkArgument(
              draft.cloud().arrays().stream().anyMatch(one -> one.name().endsWith(VmKnobs.FIXED)),
              "no priced node is always on, so none gets the discount; also set fixed.GROUP");
      default -> {
        if (!NAMES.contains(knob.head())) {
          ConfKnobs.Target target = ConfKnobs.find(knob.name(), NAMES);
          effects.requireOfGlobal(
              target.key().name(), target.option().map(Word::name).orElse(""), knob.value());
        }
      }
    }
  }

  private static List<Knob> knobs(Map<String, String> settings) {
    return settings.entrySet().stream().map(Knob::of).toList();
  }

  private static int rank(Knob knob, Cluster cluster) {
    int global = 2 * STRUCTURAL.size();
    if (STRUCTURAL.contains(knob.head())) {
      return 2 * STRUCTURAL.indexOf(knob.head());
    } else if (LAST.contains(knob.head())) {
      return global + 2 + LAST.indexOf(knob.head());
    } else if (knob.head().matches("suspendexc(nodes|parts)")) {
      return 2 * STRUCTURAL.indexOf("fixed") - 1;
    } else if (knob.head().equals("maxnodecount")) { // room for more nodes must come before them
      Integer most = Ints.tryParse(knob.value());
      return most != null && most >= cluster.nodes().size() ? -1 : global;
    }
    // An option comes after its whole key, and an array's key after the cloud's.
    return knob.name().split("\\.", -1).length > 2 || isOption(knob) ? global + 1 : global;
  }

  private static boolean isOption(Knob knob) {
    return !NAMES.contains(knob.head()) && !isGlobalKey(knob.name());
  }

  /** A setting's value is shown in tables, pages and scripts, so the refusal does not quote it. */
  private static void refusePassword(Knob knob, Inputs inputs) {
    Tree named = inputs.keys().get("template");
    if (knob.head().equals(PARAMETER) && named.isPresent()) {
      Path template =
          inputs
              .file()
              .map(file -> file.resolveSibling(named.text()))
              .orElse(Path.of(named.text()));
      if (Passwords.isPassword(template, knob.rest())) {
        throw Refusals.of(
            "password",
            knob.rest() + " is a password, which the results would show",
            "leave it out, or give it in a file of parameters");
      }
    }
  }

  private static Tree withKey(Tree keys, Knob knob, Scenario base, List<String> assumed) {
    Place place = Source.of("command line", knob.typed()).at(1, 1, knob.typed().length());
    if (knob.head().equals(PARAMETER)) {
      checkArgument(
          keys.get("template").isPresent(), "the scenario names no template; add template: to it");
      return Keys.withParameter(keys, knob.rest(), knob.value(), place);
    } else if (knob.head().equals("size")) {
      return VmKnobs.withSize(
          keys, VmKnobs.array(base.cloud(), knob.rest()).name(), knob.value(), place);
    } else if (!OF_CLOUD.contains(knob.head()) && !SECTIONS.contains(knob.head())) {
      return keys;
    }
    String name = OF_CLOUD.contains(knob.head()) ? "cloud." + knob.name() : knob.name();
    checkArgument(name.contains("."), "%s has several keys; name one, as in cloud.boot", name);
    List<String> path = Splitter.on('.').splitToList(name);
    Tree changed = Keys.with(keys, path, knob.value(), place);
    String trait = Ascii.toLowerCase(name).replaceFirst("^cloud\\.", "");
    for (Map.Entry<String, Tree> array : keys.get("cloud").get("arrays").fields().entrySet()) {
      if (ScenarioKeys.OF_VM_TRAITS.contains(trait) && array.getValue().get(trait).isPresent()) {
        changed = Keys.with(changed, List.of("cloud", "arrays", array.getKey(), trait), "", place);
        assumed.add(name + " also replaces the own value of the array " + array.getKey());
      }
    }
    return changed;
  }

  private static void apply(List<Knob> knobs, Draft draft, double discount) {
    for (Knob knob : knobs) {
      if (STRUCTURAL.contains(knob.head())) {
        draft.settle();
      }
      knob.run("bad-setting", () -> apply(knob, draft, discount));
    }
  }

  private static void apply(Knob knob, Draft draft, double discount) {
    String value = knob.value();
    switch (knob.head()) {
      case "size" -> VmKnobs.followSize(draft, knob.rest(), value);
      case "dampening" -> VmKnobs.dampen(draft, knob.rest(), value);
      case "spot" -> VmKnobs.spot(draft, knob.rest(), Numbers.share(value));
      case "nodes" -> NodeKnobs.resize(draft, knob.rest(), Numbers.count(value));
      case "fixed" -> FixedNodes.keep(draft, knob.rest(), Numbers.count(value), discount);
      case DISCOUNT -> FixedNodes.discountTheRest(draft, discount);
      case "block_size" -> NodeKnobs.blocks(draft, Numbers.count(value));
      case "node", "partition" -> ConfKnobs.onLine(draft, knob);
      case "account", "qos" -> AccountKnobs.set(draft, knob);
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
        if (!NAMES.contains(knob.head())) {
          ConfKnobs.global(draft, ConfKnobs.find(knob.name(), NAMES), value);
        }
      }
    }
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
