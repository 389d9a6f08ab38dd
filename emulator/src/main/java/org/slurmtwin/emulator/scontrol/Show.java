package org.slurmtwin.emulator.scontrol;

import static java.util.Comparator.comparing;
import static java.util.Objects.requireNonNull;

import com.google.common.base.Splitter;
import com.google.common.collect.Iterables;
import com.google.common.collect.Maps;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import org.slurmtwin.emulator.cluster.EmulatedCluster;
import org.slurmtwin.emulator.command.Arguments;
import org.slurmtwin.emulator.command.Call;
import org.slurmtwin.emulator.command.CommandFailure;
import org.slurmtwin.emulator.format.Cells;
import org.slurmtwin.emulator.format.JobSelector;
import org.slurmtwin.emulator.format.Options;
import org.slurmtwin.emulator.format.Privileges;
import org.slurmtwin.emulator.format.TimeText;
import org.slurmtwin.emulator.json.JsonOption;
import org.slurmtwin.emulator.json.SlurmJson;
import org.slurmtwin.emulator.view.ClusterView;
import org.slurmtwin.emulator.view.JobView;
import org.slurmtwin.emulator.view.LicenseView;
import org.slurmtwin.emulator.view.NodeView;
import org.slurmtwin.emulator.view.ReservationView;
import org.slurmtwin.model.Partition;

/** One {@code scontrol show}. */
final class Show {
  private static final String ENTITIES =
      """
      aliases:2 assoc_mgr:2 bbstat:2 burstbuffer:2 config:1 daemons:1 dwstat:2 federations:1
      hostnames:5 hostlist:5 hostlistsorted:9 jobs:1 jobid:1 licenses:2 nodes:1 partitions:2
      partitionname:2 reservations:1 reservationname:1 resources:4 slurmd:2 steps:2 topology:1 topoconf:5
      """;
  private static final Set<String> PARTITION_LINES =
      Set.copyOf(
          Options.items(
              "AllowGroups,AllocNodes,DefaultTime,MaxNodes,NodeSets,Nodes,PriorityJobFactor,OverTimeLimit,State,JobDefaults,DefMemPerNode,DefMemPerCPU,TRES,TRESBillingWeights,ResumeTimeout,Topology"));

  private final EmulatedCluster cluster;
  private final ClusterView view;
  private final ConfiguredFields configured;
  private final Call call;
  private final Arguments arguments;
  private final TimeText times;
  private final RecordText text;

  Show(EmulatedCluster cluster, ConfiguredFields configured, Call call, Arguments arguments) {
    this.cluster = cluster;
    this.configured = configured;
    this.call = call;
    this.arguments = arguments;
    view = cluster.view();
    times = new TimeText(call, view);
    text = new RecordText(arguments.has("oneliner"));
  }

  /** Takes the entity and perhaps a name, which may also be written {@code entity=name}. */
  int print(List<String> words) {
    List<String> parts = Splitter.on('=').limit(2).splitToList(words.get(0));
    String name = words.size() > 1 ? words.get(1) : parts.size() > 1 ? parts.get(1) : "";
    String entity = Options.keyword(parts.get(0), ENTITIES);
    return switch (entity) {
      case "" ->
          throw new CommandFailure(1, "invalid entity:" + words.get(0) + " for keyword:show");
      case "hostnames" -> HostlistText.printNames(call, name);
      case "hostlist", "hostlistsorted" ->
          HostlistText.printList(call, name, entity.endsWith("sorted"));
      case "jobs", "jobid" -> jobs(name);
      case "steps" -> steps(name);
      case "nodes" -> nodes(name);
      case "partitions", "partitionname" -> partitions(name);
      case "reservations", "reservationname" -> reservations(name);
      case "licenses" -> licenses(name);
      case "config" -> config();
      case "topology" -> topology(name);
      case "bbstat", "burstbuffer", "dwstat", "federations" -> 0; // the cluster has none
      default -> throw CommandFailure.unsupported("scontrol", "show " + entity);
    };
  }

  private int jobs(String name) {
    Optional<JobSelector> selector = JobSelector.parse(name);
    if (!name.isEmpty() && selector.isEmpty()) {
      throw new CommandFailure(1, "scontrol_print_job error: Invalid job id specified");
    }
    Options.requireController(cluster, 1, "slurm_load_jobs error: ");
    List<JobView> all = selector.map(it -> view.jobs(it.id())).orElseGet(view::jobs);
    List<JobView> jobs = selector.map(it -> JobSelector.select(List.of(it), all, true)).orElse(all);
    if (jobs.isEmpty() && selector.isPresent() && !arguments.has("json")) {
      throw new CommandFailure(
          1,
          all.isEmpty()
              ? "slurm_load_jobs error: Invalid job id specified"
              : "Job " + name + " not found");
    }
    var records = new JobText(text, times, view.now(), arguments.has("details"));
    return print(jobs, json -> json.jobs(jobs), records::add, "No jobs in the system");
  }

  private int steps(String name) {
    String failure =
        "scontrol: error: scontrol_print_step: slurm_get_job_steps("
            + Cells.orNull(name)
            + ") failed: ";
    Options.requireController(cluster, 1, failure);
    Optional<JobSelector> selector = JobSelector.parse(name);
    List<JobView> jobs =
        name.isEmpty()
            ? view.jobs()
            : selector
                .map(it -> JobSelector.select(List.of(it), view.jobs(it.id()), true))
                .orElse(List.of());
    if (jobs.isEmpty() && !name.isEmpty()) {
      throw new CommandFailure(1, failure + "Invalid job id specified");
    } else if (arguments.has("json")) {
      return json(json -> json.steps(jobs));
    }
    String asked = selector.map(JobSelector::step).orElse("");
    var records = new JobText(text, times, view.now(), false);
    for (JobView job : jobs) {
      job.steps().stream()
          .filter(step -> step.end() == 0 && (asked.isEmpty() || asked.equals(step.label())))
          .forEach(step -> records.add(job, step));
    }
    if (text.toString().isEmpty() && !name.isEmpty()) {
      return notFound("Job step " + name + (asked.isEmpty() ? "." : ""));
    }
    call.print(Cells.or(text, "No job steps in the system\n"));
    return 0;
  }

  private int nodes(String list) {
    Options.requireController(cluster, 1, "slurm_load_node error: ");
    Map<String, NodeView> byName =
        Maps.uniqueIndex(
            view.nodes().stream()
                .filter(it -> arguments.has("future") || !it.is("future"))
                .toList(),
            NodeView::name);
    Collection<String> names =
        list.isEmpty() ? byName.keySet() : Options.hostlist(call, list, "show node").names();
    List<NodeView> nodes =
        names.stream()
            .takeWhile(byName::containsKey)
            .map(name -> requireNonNull(byName.get(name)))
            .toList();
    var records = new NodeText(text, view, times, arguments.has("details"));
    int status =
        print(
            nodes,
            json -> json.nodes(nodes),
            node -> records.add(node, configured.ofNode(node.name())),
            "");
    return nodes.size() < names.size()
        ? notFound("Node " + Iterables.get(names, nodes.size()))
        : status;
  }

  private int partitions(String name) {
    Options.requireController(cluster, 1, "slurm_load_partitions error: ");
    boolean hidden =
        arguments.has("all")
            || call.variable("SCONTROL_ALL").isPresent()
            || Privileges.isAdministrator(cluster);
    List<Partition> shown =
        view.partitions().stream()
            .filter(
                it ->
                    name.isEmpty()
                        ? hidden || !it.settings().isYes("Hidden")
                        : it.name().equals(name))
            .toList();
    return shown.isEmpty() && !name.isEmpty()
        ? notFound("Partition " + name)
        : print(
            shown,
            json -> json.partitions(shown),
            it -> text.add(configured.ofPartition(it.name()), PARTITION_LINES),
            "No partitions in the system");
  }

  private int reservations(String name) {
    Options.requireController(cluster, 1, "slurm_load_reservations error: ");
    List<ReservationView> shown =
        view.reservations().stream()
            .filter(it -> name.isEmpty() || it.name().equals(name))
            .toList();
    return shown.isEmpty() && !name.isEmpty()
        ? notFound("Reservation " + name)
        : print(
            shown,
            json -> json.reservations(shown),
            it -> ReservationText.add(text, it, times, view.now()),
            "No reservations in the system");
  }

  private int licenses(String name) {
    Options.requireController(cluster, 1, "slurm_load_license error: ");
    List<LicenseView> all = view.licenses();
    List<LicenseView> shown =
        all.stream()
            .filter(it -> name.isEmpty() || it.name().equals(name))
            .sorted(comparing(LicenseView::name))
            .toList();
    if (arguments.has("json")) {
      return json(json -> json.licenses(shown));
    } else if (all.isEmpty()) {
      call.println("No licenses configured in Slurm.");
    } else if (shown.isEmpty()) {
      throw call.failure(1, "query \"" + name + "\" matched zero licenses.");
    }
    for (LicenseView it : shown) {
      call.println(
          "LicenseName=%s%sTotal=%s Used=%s Free=%s Reserved=%s Remote=no"
              .formatted(
                  it.name(),
                  arguments.has("oneliner") ? " " : "\n    ",
                  it.total(),
                  it.used(),
                  it.total() - it.used(),
                  it.reserved()));
    }
    return 0;
  }

  private int config() {
    requireText("config");
    Options.requireController(cluster, 1, "slurm_load_ctl_conf error:");
    configured.printConfig(call, times);
    return Scontrol.ping(call, view);
  }

  private int topology(String filter) {
    requireText("topology");
    Options.requireController(cluster, 0, "slurm_load_topo error: ");
    call.print(TopologyText.of(view.cluster(), filter));
    return 0;
  }

  private void requireText(String entity) {
    if (arguments.has("json")) {
      throw CommandFailure.unsupported("scontrol", "--json with show " + entity);
    }
  }

  private <T> int print(
      List<T> items, Function<SlurmJson, Map<String, Object>> body, Consumer<T> add, String none) {
    if (arguments.has("json")) {
      return json(body);
    }
    items.forEach(add);
    call.print(items.isEmpty() && !none.isEmpty() ? none + "\n" : text.toString());
    return 0;
  }

  private int json(Function<SlurmJson, Map<String, Object>> body) {
    return JsonOption.print(cluster, call, arguments.value("json").orElse(""), body);
  }

  private int notFound(String what) {
    call.print(arguments.has("quiet") ? "" : what + " not found\n");
    return 1;
  }
}
