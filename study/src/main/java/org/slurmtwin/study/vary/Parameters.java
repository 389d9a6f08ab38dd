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
import org.slurmtwin.study.internal.Refusals;

/** Finds what each name of a variant means, and applies them in an order that makes sense. */
public final class Parameters {
  private static final String DISCOUNT = "reserved_discount";

  /** These read the configuration, and are applied in this order. */
  private static final List<String> STRUCTURAL =
      List.of("size", "dampening", "nodes", "fixed", DISCOUNT, "spot", "block_size");

  /** These come after the global keys, so that a partition's own value outranks those. */
  private static final List<String> LAST =
      List.of(
          "node",
          "partition",
          "qos",
          "account",
          "maintenance",
          "rules",
          "time_limits",
          "memory_requests",
          "cpu_requests",
          "load",
          "scheduler");

  private static final List<String> SECTIONS = List.of("cloud", "ha", "checkpoint");
  private static final List<String> OF_CLOUD = List.of("autoscaler", "boot");
  private static final String PODS = "pods";
  private static final String OF_TEMPLATE = "param";
  private static final List<String> NAMES =
      Stream.of(STRUCTURAL, LAST, SECTIONS, OF_CLOUD, List.of(OF_TEMPLATE, PODS))
          .flatMap(List::stream)
          .toList();

  private Parameters() {}

  /** Whether the name is a key of slurm.conf itself, which a reader can override. */
  public static boolean isGlobalKey(String name) {
    return ConfParameters.isGlobalKey(name);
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
    List<Parameter> first = new ArrayList<>();
    List<Parameter> parameters = new ArrayList<>();
    Set<String> varied =
        ImmutableSortedSet.copyOf(String.CASE_INSENSITIVE_ORDER, settings.keySet());
    if (varied.size() < settings.size()) {
      throw Refusals.of("bad-setting", "a name is given twice, in different case", "give it once");
    }
    for (Parameter parameter : parameters(inputs.overrides())) {
      if (isGlobalKey(parameter.name())) {
        first.add(parameter);
      } else if (!varied.contains(parameter.name())) {
        parameters.add(parameter);
      }
    }
    parameters.addAll(parameters(settings));
    parameters.replaceAll(parameter -> ofPods(parameter, base));
    parameters.sort(Comparator.comparingInt(parameter -> rank(parameter, base.cluster())));
    Tree keys = inputs.keys();
    double discount = 0;
    List<String> assumed = new ArrayList<>();
    for (Parameter parameter : parameters) {
      refusePassword(parameter, inputs);
      Tree before = keys;
      keys = parameter.get(() -> withKey(before, parameter, base, assumed));
      discount =
          parameter.head().equals(DISCOUNT)
              ? parameter.get(() -> Numbers.share(parameter.value()))
              : discount;
    }
    double reserved = discount;
    boolean refit = otherConf || !keys.equals(inputs.keys());
    var draft = new Draft(base, inputs, keys, refit, early -> apply(first, early, reserved));
    assumed.forEach(draft::assume);
    apply(NewNodes.add(draft, parameters), draft, reserved);
    Cluster unstaged = draft.cluster();
    draft.settle();
    if (parameters.stream().anyMatch(parameter -> parameter.head().equals("node"))) {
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
    for (Parameter parameter : parameters(settings)) {
      parameter.run("no-effect", () -> requireEffect(parameter, draft, effects));
    }
  }

  private static void requireEffect(Parameter parameter, Draft draft, ConfEffects effects) {
    switch (parameter.head()) {
      case "account", "qos" ->
          AccountParameters.requireEffect(parameter, draft.base(), draft.scenario());
      case "partition" ->
          effects.requireOfPartition(
              draft.cluster().partition(parameter.subject()).orElseThrow(),
              Section.PARTITION.find(parameter.key()).map(Key::name).orElse(parameter.key()),
              parameter.value());
      case DISCOUNT ->
          checkArgument(
              draft.cloud().arrays().stream()
                  .anyMatch(one -> one.name().endsWith(VmParameters.FIXED)),
              "no priced node is always on, so none gets the discount; also set fixed.GROUP");
      default -> {
        if (!NAMES.contains(parameter.head())) {
          ConfParameters.Target target = ConfParameters.find(parameter.name(), NAMES);
          effects.requireOfGlobal(
              target.key().name(), target.option().map(Word::name).orElse(""), parameter.value());
        }
      }
    }
  }

  private static List<Parameter> parameters(Map<String, String> settings) {
    return settings.entrySet().stream().map(Parameter::of).toList();
  }

  /** The nodes of a set of pods are its most, and its fixed ones its least. */
  private static Parameter ofPods(Parameter parameter, Scenario base) {
    String key = Map.of("nodes", "max", "fixed", "min").get(parameter.head());
    return key != null
            && base.cloud().pods().stream().anyMatch(set -> set.name().equals(parameter.rest()))
        ? new Parameter(parameter.name(), PODS, parameter.rest() + "." + key, parameter.value())
        : parameter;
  }

  private static int rank(Parameter parameter, Cluster cluster) {
    int global = 2 * STRUCTURAL.size();
    if (STRUCTURAL.contains(parameter.head())) {
      return 2 * STRUCTURAL.indexOf(parameter.head());
    } else if (LAST.contains(parameter.head())) {
      // CPUs brings a layout with it, which the layout's own keys must be able to overrule.
      boolean early = parameter.head().equals("node") && parameter.key().equalsIgnoreCase("CPUs");
      return global + (early ? 2 : 3) + LAST.indexOf(parameter.head());
    } else if (parameter.head().matches("suspendexc(nodes|parts)")) {
      return 2 * STRUCTURAL.indexOf("fixed") - 1;
    } else if (parameter
        .head()
        .equals("maxnodecount")) { // room for more nodes must come before them
      Integer most = Ints.tryParse(parameter.value());
      return most != null && most >= cluster.nodes().size() ? -1 : global;
    }
    // An option comes after its whole key, and an array's key after the cloud's.
    return parameter.name().split("\\.", -1).length > 2 || isOption(parameter)
        ? global + 1
        : global;
  }

  private static boolean isOption(Parameter parameter) {
    return !NAMES.contains(parameter.head()) && !isGlobalKey(parameter.name());
  }

  /** A setting's value is shown in tables, pages and scripts, so the refusal does not quote it. */
  private static void refusePassword(Parameter parameter, Inputs inputs) {
    Tree named = inputs.keys().get("template");
    if (parameter.head().equals(OF_TEMPLATE)) {
      Path template =
          inputs
              .file()
              .map(file -> file.resolveSibling(named.text()))
              .orElse(Path.of(named.text()));
      if (named.isPresent()
          ? Passwords.isPassword(template, parameter.rest())
          : Source.mentionsSecret(parameter.rest())) {
        throw Refusals.of(
            "password",
            parameter.rest() + " is a password, which the results would show",
            "leave it out, or give it in a file of parameters");
      }
    }
  }

  private static Tree withKey(Tree keys, Parameter parameter, Scenario base, List<String> assumed) {
    Place place = Source.of("command line", parameter.typed()).at(1, 1, parameter.typed().length());
    if (parameter.head().equals(OF_TEMPLATE)) {
      checkArgument(
          Keys.takeParameters(keys),
          "the scenario names no template; add template:, parallelcluster: or blueprint: to it");
      return Keys.withParameter(keys, parameter.rest(), parameter.value(), place);
    } else if (parameter.head().equals(PODS)) {
      return Keys.with(
          keys,
          List.of("cloud", "arrays", parameter.subject(), PODS, parameter.key()),
          parameter.value(),
          place);
    } else if (parameter.head().equals("size")) {
      return VmParameters.withSize(
          keys,
          VmParameters.array(base.cloud(), parameter.rest()).name(),
          parameter.value(),
          place);
    } else if (!OF_CLOUD.contains(parameter.head()) && !SECTIONS.contains(parameter.head())) {
      return keys;
    }
    String name =
        OF_CLOUD.contains(parameter.head()) ? "cloud." + parameter.name() : parameter.name();
    checkArgument(name.contains("."), "%s has several keys; name one, as in cloud.boot", name);
    List<String> path = Splitter.on('.').splitToList(name);
    Tree changed = Keys.with(keys, path, parameter.value(), place);
    String trait = Ascii.toLowerCase(name).replaceFirst("^cloud\\.", "");
    for (Map.Entry<String, Tree> array : keys.get("cloud").get("arrays").fields().entrySet()) {
      if (ScenarioKeys.OF_VM_TRAITS.contains(trait) && array.getValue().get(trait).isPresent()) {
        changed = Keys.with(changed, List.of("cloud", "arrays", array.getKey(), trait), "", place);
        assumed.add(name + " also replaces the own value of the array " + array.getKey());
      }
    }
    return changed;
  }

  private static void apply(List<Parameter> parameters, Draft draft, double discount) {
    for (Parameter parameter : parameters) {
      if (STRUCTURAL.contains(parameter.head())) {
        draft.settle();
      }
      parameter.run("bad-setting", () -> apply(parameter, draft, discount));
    }
  }

  private static void apply(Parameter parameter, Draft draft, double discount) {
    String value = parameter.value();
    switch (parameter.head()) {
      case "size" -> VmParameters.followSize(draft, parameter.rest(), value);
      case "dampening" -> VmParameters.dampen(draft, parameter.rest(), value);
      case "spot" -> VmParameters.spot(draft, parameter.rest(), Numbers.share(value));
      case "nodes" -> NodeParameters.resize(draft, parameter.rest(), Numbers.count(value));
      case "fixed" -> FixedNodes.keep(draft, parameter.rest(), Numbers.count(value), discount);
      case DISCOUNT -> FixedNodes.discountTheRest(draft, discount);
      case "block_size" -> NodeParameters.blocks(draft, Numbers.count(value));
      case "node", "partition" -> ConfParameters.onLine(draft, parameter);
      case "account", "qos" -> AccountParameters.set(draft, parameter);
      case "maintenance" -> Maintenance.add(draft, parameter.rest(), value);
      case "rules" -> JobParameters.rules(draft, value);
      case "time_limits" ->
          JobParameters.rightSize(draft, RequestPart.TIME_LIMITS, parameter.rest(), value);
      case "memory_requests" ->
          JobParameters.rightSize(draft, RequestPart.MEMORY, parameter.rest(), value);
      case "cpu_requests" ->
          JobParameters.rightSize(draft, RequestPart.CPUS, parameter.rest(), value);
      case "load" -> JobParameters.load(draft, Numbers.factor(value));
      case "scheduler" -> {
        draft.change(scenario -> scenario.withPolicy(policy(value)));
        draft.step("the scheduler is " + value);
      }
      default -> {
        if (!NAMES.contains(parameter.head())) {
          ConfParameters.global(draft, ConfParameters.find(parameter.name(), NAMES), value);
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
