package org.slurmtwin.live.health;

import static com.google.common.base.Preconditions.checkArgument;
import static java.util.Objects.requireNonNullElse;

import com.google.common.base.Ascii;
import com.google.common.base.Splitter;
import com.google.common.collect.ImmutableSet;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.slurmtwin.commands.status.ControllerStatus;
import org.slurmtwin.conf.load.WrittenConf;
import org.slurmtwin.live.Server;
import org.slurmtwin.live.internal.Texts;
import org.slurmtwin.live.internal.Threads;
import org.slurmtwin.live.source.ClusterSource;
import org.slurmtwin.live.source.internal.Programs;
import org.slurmtwin.model.Settings;

/**
 * Answers slurmhcd's paths: 200 if every check of a path passes, 400 if one fails, and 500 if one
 * could not be made. {@code /active} and {@code /standby} answer 200 or 503.
 */
public final class Health {
  private static final ImmutableSet<String> DAEMONS =
      ImmutableSet.of("slurmctld", "slurmdbd", "slurmrestd");

  /**
   * What this host is.
   *
   * @param name as SlurmctldHost lines have it
   * @param daemons those that should run here: slurmctld, slurmdbd or slurmrestd
   * @param slurmConf slurmdbd.conf is beside it; both are read for each request
   * @param programFolders where systemctl and mariadb are; none for the PATH
   */
  public record Host(
      String name, List<String> daemons, Path slurmConf, int restPort, List<Path> programFolders) {
    public Host {
      checkArgument(
          !daemons.isEmpty() && DAEMONS.containsAll(daemons),
          "the daemons must be among %s",
          DAEMONS);
      daemons = List.copyOf(daemons);
      programFolders = List.copyOf(programFolders);
    }
  }

  private final ClusterSource source;
  private final Host host;
  private final Duration timeout;
  private final HostChecks local;
  private final ExecutorService threads = Threads.elastic("check");
  private final Map<String, Future<Optional<String>>> underWay = new ConcurrentHashMap<>();

  /** The checks of a path run side by side, and together get {@code timeout}. */
  public Health(ClusterSource source, Host host, Duration timeout) {
    this(source, host, timeout, Path.of("/"));
  }

  Health(ClusterSource source, Host host, Duration timeout, Path root) {
    this.source = source;
    this.host = host;
    this.timeout = timeout;
    local = new HostChecks(new Programs(host.programFolders, timeout), root);
  }

  public Server serve(InetSocketAddress address) throws IOException {
    return Server.start(address, this::answer);
  }

  /** Makes the checks of a path, and gives a line for each. */
  public Server.Reply answer(String path) {
    List<String> parts = Splitter.on('/').omitEmptyStrings().limit(2).splitToList(path);
    String kind = parts.isEmpty() ? "" : parts.get(0);
    List<Check> checks = checks(kind, parts.size() < 2 ? "" : parts.get(1));
    List<Future<Optional<String>>> results = checks.stream().map(this::start).toList();
    long deadline = System.nanoTime() + timeout.toNanos();
    int status = 200;
    var lines = new StringBuilder();
    for (int i = 0; i < checks.size(); i++) {
      Server.Reply one = await(results.get(i), deadline);
      status = Math.max(status, one.status());
      lines.append('\n').append(Texts.oneLine(checks.get(i).name() + ": " + one.body()));
    }
    status = status != 200 && (kind.equals("active") || kind.equals("standby")) ? 503 : status;
    return Server.Reply.text(status, Texts.oneLine(path) + " " + status + lines);
  }

  /** Requests share a check that is under way, so a hanging disk holds one thread and no more. */
  private Future<Optional<String>> start(Check check) {
    return underWay.computeIfAbsent(
        check.name(),
        name ->
            threads.submit(
                () -> {
                  try {
                    return check.probe().fault();
                  } finally {
                    underWay.remove(name);
                  }
                }));
  }

  private Server.Reply await(Future<Optional<String>> result, long deadline) {
    try {
      return result
          .get(deadline - System.nanoTime(), TimeUnit.NANOSECONDS)
          .map(fault -> Server.Reply.text(400, "FAILED, " + fault))
          .orElse(Server.Reply.text(200, "ok"));
    } catch (TimeoutException e) {
      return Server.Reply.text(400, "FAILED, no answer within " + Texts.seconds(timeout));
    } catch (ExecutionException e) {
      return Server.Reply.text(
          500, "NOT CHECKED, " + Texts.cause(requireNonNullElse(e.getCause(), e)));
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      return Server.Reply.text(500, "NOT CHECKED, the server is stopping");
    }
  }

  private List<Check> checks(String kind, String argument) {
    if (kind.equals("active") || kind.equals("standby")) {
      return List.of(role(kind));
    }
    if (kind.equals("ping") || source.isSimulated()) {
      return List.of(ping()); // a simulated host has no processes, ports or disks
    }
    return switch (kind) {
      case "service" -> List.of(local.service(argument));
      case "process" -> List.of(local.process(argument));
      case "port" -> List.of(local.ports(argument));
      case "sql" -> List.of(sql());
      case "state" -> List.of(state());
      default ->
          (DAEMONS.contains(kind) ? List.of(kind) : host.daemons)
              .stream().flatMap(name -> daemon(name).stream()).toList();
    };
  }

  private List<Check> daemon(String name) {
    List<Check> checks =
        new ArrayList<>(local.hasSystemd() ? List.of(local.service(name)) : List.of());
    checks.add(local.process(name));
    checks.addAll(
        switch (name) {
          case "slurmctld" ->
              List.of(new Check("ports of slurmctld", this::controllerPortFault), ping(), state());
          case "slurmdbd" ->
              List.of(
                  new Check(
                      "port of slurmdbd",
                      () -> local.ports(dbdConf().text("DbdPort", "6819")).probe().fault()),
                  sql());
          default -> List.of(local.ports(Integer.toString(host.restPort)));
        });
    return checks;
  }

  /** A standby need listen only on the first port of a range. */
  private Optional<String> controllerPortFault() throws IOException {
    Settings conf = slurmConf();
    String range = conf.text("SlurmctldPort", "6817");
    boolean primary = isThisHost(conf.text("SlurmctldHost", host.name).replaceFirst("\\(.*", ""));
    return local.ports(primary ? range : range.replaceFirst("-.*", "")).probe().fault();
  }

  /** On a controller, its own daemon must answer: the other's answer would hide its death. */
  private Check ping() {
    return new Check(
        "ping",
        () -> {
          List<ControllerStatus> all = source.controllers();
          return all.stream()
              .filter(one -> isThisHost(one.host()))
              .findFirst()
              .map(own -> Check.unless(own.up(), own.host() + " is down"))
              .orElse(
                  Check.unless(
                      all.stream().anyMatch(ControllerStatus::up), "every controller is down"));
        });
  }

  private Check role(String wanted) {
    return new Check(
        wanted,
        () -> {
          List<ControllerStatus> all = source.controllers();
          if (all.stream().noneMatch(one -> isThisHost(one.host()) && one.up())) {
            return Optional.of("no controller answers as " + host.name);
          }
          // Only the first that is up can be in charge; asking whether it is may take long.
          boolean first =
              all.stream()
                  .filter(ControllerStatus::up)
                  .limit(1)
                  .anyMatch(one -> isThisHost(one.host()));
          String role = first && source.inCharge(all).isPresent() ? "active" : "standby";
          return Check.unless(role.equals(wanted), host.name + " is " + role);
        });
  }

  private boolean isThisHost(String name) {
    return Ascii.equalsIgnoreCase(
        name.replaceFirst("\\..*", ""), host.name.replaceFirst("\\..*", ""));
  }

  private Check state() {
    return new Check(
        "state folder",
        () -> HostChecks.writeFault(Path.of(slurmConf().text("StateSaveLocation", "/var/spool"))));
  }

  private Check sql() {
    return new Check("sql", () -> local.sqlFault(dbdConf()));
  }

  private Settings slurmConf() {
    return WrittenConf.read(host.slurmConf).settings();
  }

  private Settings dbdConf() {
    return WrittenConf.read(host.slurmConf.resolveSibling("slurmdbd.conf")).settings();
  }
}
