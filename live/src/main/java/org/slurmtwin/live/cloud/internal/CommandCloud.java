package org.slurmtwin.live.cloud.internal;

import static com.google.common.base.Preconditions.checkArgument;
import static java.util.Objects.requireNonNullElse;

import com.google.common.base.Ascii;
import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.slurmtwin.cloud.autoscaler.Offer;
import org.slurmtwin.cloud.autoscaler.Vm;
import org.slurmtwin.io.Tree;
import org.slurmtwin.live.error.SourceException;
import org.slurmtwin.live.internal.Secrets;
import org.slurmtwin.live.internal.Texts;
import org.slurmtwin.live.source.internal.Programs;
import org.slurmtwin.model.cloud.Limit;
import org.slurmtwin.model.cloud.Price;
import org.slurmtwin.model.cloud.VmSize;

/** Any cloud for which the site has written a start, a stop and a list program. */
final class CommandCloud implements Provider {
  private static final Splitter WORDS = Splitter.on(CharMatcher.whitespace()).omitEmptyStrings();
  private static final Pattern REFUSAL = Pattern.compile("(?m)^refused (\\S+) *(.*)$");
  private static final Pattern DETAIL =
      Pattern.compile("(spot|keep-alive)|(size|place|address)=([\\w.:-]+)");
  private static final int KILLED = 137;

  private final AutoscaleConfig config;
  private final Programs programs;

  CommandCloud(AutoscaleConfig config) {
    this.config = config;
    programs = new Programs(List.of(), longestCall());
  }

  @Override
  public Inventory list() throws SourceException {
    Programs.Outcome<String> listing = run("list", List.of());
    succeed("list", listing);
    Map<String, Machine> machines = new HashMap<>();
    int number = 0;
    for (String line : listing.output().lines().toList()) {
      number++;
      try {
        if (!line.isBlank() && !line.startsWith("#")) {
          Machine machine = machine(WORDS.splitToList(line));
          machines.merge(machine.node(), machine, Machine::later);
        }
      } catch (IllegalArgumentException e) {
        throw new SourceException(
            "line " + number + " of the list program's output " + Texts.cause(e));
      }
    }
    return new Inventory(
        config.arrays().values().stream().map(array -> pool(array, machines)).toList(),
        machines,
        machines.isEmpty(),
        List.of());
  }

  private static Machine machine(List<String> words) {
    Optional<Vm.Status> status =
        Arrays.stream(Vm.Status.values())
            .filter(known -> words.size() > 1 && Ascii.equalsIgnoreCase(known.name(), words.get(1)))
            .findFirst();
    checkArgument(
        status.isPresent(),
        "needs a node, then starting, ready, evicting, refused, failed or stopping");
    Map<String, String> details = new HashMap<>();
    for (String word : words.subList(2, words.size())) {
      Matcher detail = DETAIL.matcher(word);
      // A misspelt keep-alive must not pass for none.
      checkArgument(
          detail.matches(),
          "may go on only with spot, keep-alive, size=NAME, place=NAME and address=IP");
      details.put(
          requireNonNullElse(detail.group(2), word), requireNonNullElse(detail.group(3), ""));
    }
    return new Machine(
        words.get(0),
        "",
        "",
        status.get(),
        details.getOrDefault("size", ""),
        details.containsKey("spot"),
        details.containsKey("keep-alive"),
        details.getOrDefault("place", ""),
        "",
        details.getOrDefault("address", ""));
  }

  private static Pool pool(ArraySettings array, Map<String, Machine> machines) {
    Set<String> nodes = new HashSet<>(array.nodes().names());
    long used =
        nodes.stream()
            .map(machines::get)
            .filter(vm -> vm != null && vm.status() != Vm.Status.REFUSED)
            .count();
    List<Limit> limits =
        array.maxCount().stream()
            .mapToObj(max -> new Limit(Limit.Scope.ARRAY, array.name(), Limit.Unit.VMS, max, used))
            .toList();
    List<Offer> offers =
        Stream.concat(Stream.of(array.usual()), array.fallbacks().stream())
            .map(
                choice ->
                    new Offer(named(choice.sizeOr(array.usual().size())), choice.spot(), limits))
            .toList();
    return new Pool(array.name(), array.name(), offers, node -> nodes.contains(node.name()));
  }

  /** Only VMs are counted here, so a size is no more than its name. */
  private static VmSize named(String name) {
    return new VmSize(name, name, 1, 1, 1, 1, 0, false, Price.UNKNOWN);
  }

  @Override
  public Collection<List<Order>> calls(List<Order> orders) {
    return orders.stream()
        .collect(
            Collectors.groupingBy(
                order -> order.pool().name() + " " + order.offer().name(),
                LinkedHashMap::new,
                Collectors.toList()))
        .values();
  }

  @Override
  public Receipt start(List<Order> call) {
    Offer offer = call.get(0).offer();
    return change(
        "start",
        List.of(call.get(0).pool().array(), offer.size().name(), offer.spot() ? "spot" : "regular"),
        call.stream().map(Order::node).toList());
  }

  @Override
  public Receipt stop(List<Machine> machines) {
    return change("stop", List.of(), machines.stream().map(Machine::node).toList());
  }

  private Receipt change(String verb, List<String> first, List<String> nodes) {
    Map<String, String> refused = new LinkedHashMap<>();
    Set<String> rest = new HashSet<>(nodes);
    try {
      Programs.Outcome<String> outcome =
          run(verb, Stream.concat(first.stream(), nodes.stream()).toList());
      for (Matcher line = REFUSAL.matcher(outcome.output()); line.find(); ) {
        if (rest.remove(line.group(1))) {
          refused.put(line.group(1), Secrets.removedFrom(Texts.oneLine(line.group(2))));
        }
      }
      succeed(verb, outcome);
      return new Receipt(rest, refused, "");
    } catch (SourceException e) {
      return new Receipt(Set.of(), refused, Texts.cause(e));
    }
  }

  @Override
  public void retryFailed() throws SourceException {
    succeed("retry", run("retry", List.of()));
  }

  private Programs.Outcome<String> run(String verb, List<String> arguments) throws SourceException {
    List<Tree> words = config.own("commands").get(verb).items();
    if (words.isEmpty()) {
      throw SourceException.missing("autoscale.json names no " + verb + " program under commands");
    }
    String name = words.get(0).text();
    Path program =
        programs
            .find(name.contains("/") ? config.path(words.get(0)).orElseThrow().toString() : name)
            .orElseThrow(
                () ->
                    SourceException.missing(
                        "the " + verb + " program " + name + " is missing or not executable"));
    // Our own time-out would die with this process, and leave the program to act at any later time.
    List<String> line =
        new ArrayList<>(
            List.of(
                "timeout",
                "-s",
                "KILL",
                Long.toString(config.timeout().toSeconds()),
                program.toString()));
    words.stream().skip(1).map(Tree::text).forEach(line::add);
    line.addAll(arguments);
    return programs.run(line.toArray(String[]::new));
  }

  private void succeed(String verb, Programs.Outcome<String> outcome) throws SourceException {
    if (outcome.status() == KILLED) {
      throw new SourceException(
          "the " + verb + " program was killed; it has " + Texts.seconds(config.timeout()));
    } else if (outcome.status() != 0) {
      throw new SourceException(
          "the "
              + verb
              + " program exited with "
              + outcome.status()
              + (outcome.errors().isEmpty() ? "" : ": " + outcome.errors()));
    }
  }

  @Override
  public Duration longestCall() {
    return config.timeout().plusSeconds(2);
  }

  @Override
  public String status() throws SourceException {
    throw SourceException.missing(
        "only CycleCloud has a cluster status; `live nodes -F json` lists this cloud's VMs");
  }
}
