package org.slurmtwin.cloud.cyclecloud;

import com.google.common.base.Ascii;
import com.google.common.base.CharMatcher;
import com.google.common.collect.ImmutableMap;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.slurmtwin.io.Findings;
import org.slurmtwin.io.Place;
import org.slurmtwin.io.Tree;
import org.slurmtwin.model.cloud.VmSize;
import org.slurmtwin.model.internal.Spelling;

/** The {@code default_resources} of autoscale.json that bear on Slurm. Nothing in them is run. */
record DefaultResources(List<Entry> entries) {
  static final DefaultResources NONE = new DefaultResources(List.of());
  static final String GPUS = "slurm_gpus";
  static final String MEMORY = "slurm_memory";

  private static final List<String> MODIFIERS =
      List.of("add", "subtract", "multiply", "divide", "divide_floor");
  private static final List<String> KEYS =
      Stream.concat(Stream.of("select", "name", "value"), MODIFIERS.stream()).toList();
  private static final Map<String, Function<Subject, Object>> PROPERTIES =
      ImmutableMap.of(
          "node.nodearray", node -> node.array().owner(),
          "node.location", node -> node.array().text("Region"),
          "node.spot", node -> node.array().flag("Interruptible", false),
          "node.vm_size", node -> node.size().name(),
          "node.vm_family", node -> node.size().family(),
          "node.vcpu_count", node -> node.size().vcpus(),
          "node.pcpu_count", node -> node.size().physicalCores(),
          "node.gpu_count", node -> node.size().gpus(),
          "node.infiniband", node -> node.size().infiniband());

  /** The nodes that a resource is asked for. */
  record Subject(Attributes array, VmSize size, double memoryMb) {}

  /** One entry, numbered from 1. */
  record Entry(int number, Tree tree) {}

  /** A resource's value, and in words where it came from. */
  record Resource(Amount amount, Place place, String source) {}

  static DefaultResources read(Tree list, Findings findings) {
    List<Entry> entries = new ArrayList<>();
    int number = 0;
    for (Tree item : list.expect(Tree.Kind.LIST, "default_resources", findings).items()) {
      number++;
      String name =
          item.expect(Tree.Kind.RECORD, "a default resource", findings).get("name").text();
      if (name.equals(GPUS) || name.equals(MEMORY)) {
        item.allowOnly("a default resource", KEYS, findings);
        item.get("select")
            .oneOrMany()
            .forEach(select -> select.allowOnly("select", PROPERTIES.keySet(), findings));
        if (MODIFIERS.stream().filter(modifier -> item.get(modifier).isPresent()).count() > 1) {
          findings.fatal(
              "bad-resource", item.place(), name + " has more than one modifier", "keep one");
        }
        entries.add(new Entry(number, item));
      } else {
        Spelling.nearest(name, List.of(GPUS, MEMORY))
            .ifPresent(
                meant ->
                    findings.warn(
                        "unused-resource",
                        item.get("name").place(),
                        name + " has no effect on Slurm",
                        "did you mean " + meant + "?"));
      }
    }
    return new DefaultResources(entries);
  }

  /** Warns of each plain name in a select that is no array's, as its entry then does nothing. */
  void checkArrayNames(List<String> arrays, Findings findings) {
    entries.stream()
        .flatMap(entry -> entry.tree().get("select").oneOrMany().stream())
        .flatMap(select -> select.get("node.nodearray").oneOrMany().stream())
        .filter(name -> CharMatcher.anyOf("*?[").matchesNoneOf(name.text()))
        .filter(name -> arrays.stream().noneMatch(name.text()::equalsIgnoreCase))
        .forEach(
            name ->
                findings.warn(
                    "unused-resource",
                    name.place(),
                    "'" + name.text() + "' selects no node array",
                    Findings.choose(name.text(), arrays)));
  }

  /** Returns the array's own value, or else that of the first entry that selects these nodes. */
  Optional<Resource> find(String name, Subject node, Findings findings) {
    Optional<Attributes.Value> own =
        node.array().get(Attributes.CONFIG + "autoscale.resources." + name);
    if (own.isPresent()) {
      Attributes.Value value = own.orElseThrow();
      return amount(value.text(), value.place(), node, findings)
          .map(amount -> new Resource(amount, value.place(), value.title() + " = " + value.text()));
    }
    return entries.stream()
        .filter(entry -> entry.tree().get("name").text().equals(name))
        .filter(
            entry ->
                entry.tree().get("select").oneOrMany().stream()
                    .allMatch(select -> selects(select, node, findings)))
        .findFirst()
        .flatMap(entry -> evaluate(entry, node, findings));
  }

  private static boolean selects(Tree select, Subject node, Findings findings) {
    return PROPERTIES.entrySet().stream()
        .allMatch(
            property -> {
              Tree wanted = select.get(property.getKey());
              String actual = property.getValue().apply(node).toString();
              return !wanted.isPresent()
                  || wanted.oneOrMany().stream()
                      .anyMatch(choice -> matches(choice, actual, findings));
            });
  }

  private static boolean matches(Tree choice, String actual, Findings findings) {
    try {
      boolean matches = Regexes.matchesGlob(choice.text(), actual);
      if (!matches && choice.text().equalsIgnoreCase(actual)) {
        findings.warn(
            "select-case",
            choice.place(),
            choice.text() + " does not select " + actual,
            "spell it in the same case");
      }
      return matches;
    } catch (ExpressionException e) {
      findings.fatal("bad-resource", choice.place(), e.cause(), "use a simpler pattern");
      return false;
    }
  }

  private static Optional<Resource> evaluate(Entry entry, Subject node, Findings findings) {
    Tree value = entry.tree().get("value");
    Optional<Amount> amount = amount(value.text(), value.place(), node, findings);
    String formula = value.text();
    for (String modifier : MODIFIERS) {
      Tree operand = entry.tree().get(modifier);
      if (operand.isPresent()) {
        formula += " " + modifier + " " + operand.text();
        amount =
            amount.flatMap(
                left ->
                    amount(operand.text(), operand.place(), node, findings)
                        .flatMap(
                            right -> modify(left, modifier, right, operand.place(), findings)));
      }
    }
    String source =
        "default resource "
            + entry.number()
            + ", "
            + entry.tree().get("name").text()
            + " = "
            + formula;
    return amount.map(result -> new Resource(result, value.place(), source));
  }

  private static Optional<Amount> modify(
      Amount left, String modifier, Amount right, Place place, Findings findings) {
    boolean sum = modifier.equals("add") || modifier.equals("subtract");
    double result =
        switch (modifier) {
          case "add" -> left.value() + right.value();
          case "subtract" -> left.value() - right.value();
          case "multiply" -> left.value() * right.value();
          case "divide" -> left.value() / right.value();
          // scalelib holds a node's memory in GiB, and rounds that.
          default ->
              left.isMemory() && !right.isMemory()
                  ? Math.floor(left.value() / 1024 / right.value()) * 1024
                  : Math.floor(left.value() / right.value());
        };
    if (sum && left.isMemory() != right.isMemory()) {
      findings.fatal(
          "bad-resource",
          place,
          "cannot " + modifier + " memory and a plain number",
          "give memory a unit, as in \"2g\"");
    } else if (!Double.isFinite(result)) {
      findings.fatal(
          "bad-resource", place, modifier + " gives no number here", "use another operand");
    } else {
      return Optional.of(
          new Amount(result, sum ? left.isMemory() : left.isMemory() != right.isMemory()));
    }
    return Optional.empty();
  }

  private static Optional<Amount> amount(
      String text, Place place, Subject node, Findings findings) {
    if (text.equals("node.memory")) {
      return Optional.of(new Amount(node.memoryMb(), true));
    }
    Function<Subject, Object> property = PROPERTIES.get(text);
    Optional<Amount> amount =
        Amount.parse(property == null ? text : property.apply(node).toString())
            .filter(found -> Double.isFinite(found.value()));
    if (amount.isEmpty()) {
      findings.fatal(
          "bad-resource",
          place,
          text.startsWith("`")
              ? "a value in back-ticks is Python, which is never run here"
              : "'" + Ascii.truncate(text, 60, "...") + "' is no amount",
          "give a number, memory::8g, node.memory, node.gpu_count, node.vcpu_count or node.pcpu_count, and at most one of "
              + String.join(", ", MODIFIERS));
    }
    return amount;
  }
}
