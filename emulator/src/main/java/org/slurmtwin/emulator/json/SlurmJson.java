package org.slurmtwin.emulator.json;

import static org.slurmtwin.emulator.json.Values.ZERO;
import static org.slurmtwin.emulator.json.Values.number;
import static org.slurmtwin.io.JsonWriter.object;

import java.util.Collection;
import java.util.List;
import java.util.Map;
import org.slurmtwin.emulator.format.JobSelector;
import org.slurmtwin.emulator.view.ClusterView;
import org.slurmtwin.emulator.view.JobView;
import org.slurmtwin.emulator.view.LicenseView;
import org.slurmtwin.emulator.view.NodeView;
import org.slurmtwin.emulator.view.ReservationView;
import org.slurmtwin.emulator.view.ShareView;
import org.slurmtwin.model.Partition;
import org.slurmtwin.model.SlurmVersion;
import org.slurmtwin.model.accounts.Qos;

/**
 * The body of each kind of answer, in one version of the API. Long lists are streams, which read
 * the view as they are written: write a body once, and while the cluster is locked.
 */
public final class SlurmJson {
  /** Versions go by their last part: this is v0.0.41. */
  public static final int OLDEST = 41;

  private final ClusterView view;
  private final int version;

  public SlurmJson(ClusterView view, int version) {
    this.view = view;
    this.version = version;
  }

  /** Releases before 24.05 get the oldest version that the emulator has. */
  public static int newest(SlurmVersion release) {
    return Math.max(OLDEST, versionOf(release));
  }

  /** The version that a release brought, which is also the number of its protocol. */
  public static int versionOf(SlurmVersion release) {
    return switch (release) {
      case V22_05 -> 38;
      case V23_02 -> 39;
      case V23_11 -> 40;
      case V24_05 -> 41;
      case V24_11 -> 42;
      case V25_05 -> 43;
      case V25_11 -> 44;
      case V26_05 -> 45;
    };
  }

  public Map<String, Object> jobs(List<JobView> jobs) {
    var json = new JobJson(view, version);
    return object(
        "jobs", jobs.stream().map(json::of), "last_backfill", ZERO, "last_update", lastUpdate());
  }

  /** Only the id and state of each job and array task. */
  public Map<String, Object> jobStates(List<JobView> jobs) {
    return object(
        "jobs",
        jobs.stream()
            .flatMap(JobSelector::expand)
            .map(job -> object("job_id", job.label(), "state", JobJson.state(job))));
  }

  /** The answer to a submission. */
  public Map<String, Object> submitted(long id) {
    return new Fields(version)
        .until(41, "result.job_id", id)
        .until(41, "result.step_id", "batch")
        .until(41, "result.error_code", 0)
        .until(41, "result.error", "No error")
        .until(41, "result.job_submit_user_msg", "")
        .put("job_id", id)
        .put("step_id", "batch")
        .put("job_submit_user_msg", "")
        .toMap();
  }

  /** Why the job that was {@code named} got no signal. {@code id} is 0 if there is no such job. */
  public Map<String, Object> signalFailure(String named, long id, int number, String error) {
    return new Fields(version)
        .put("error.string", error)
        .put("error.code", number)
        .put("error.message", error)
        .put("step_id", named)
        .put("job_id", Values.positive(id))
        .put("federation.sibling", "")
        .toMap();
  }

  public Map<String, Object> accountedJobs(List<JobView> runs, boolean withSteps) {
    var json = new AccountedJobJson(view, version);
    return object("jobs", runs.stream().map(run -> json.of(run, withSteps)));
  }

  /** The steps of these jobs that are running. */
  public Map<String, Object> steps(List<JobView> jobs) {
    return updated(
        "steps",
        jobs.stream()
            .flatMap(
                job ->
                    job.steps().stream()
                        .filter(step -> step.end() == 0)
                        .map(step -> StepJson.of(job, step, view, version))));
  }

  public Map<String, Object> nodes(List<NodeView> nodes) {
    return updated("nodes", nodes.stream().map(new NodeJson(view, version)::of));
  }

  /** Takes the chosen nodes of each partition; {@code perNode} is sinfo's {@code -N}. */
  public Map<String, Object> sinfo(Map<Partition, List<NodeView>> nodes, boolean perNode) {
    return object("sinfo", new SinfoJson(view, version).of(nodes, perNode));
  }

  public Map<String, Object> partitions(List<Partition> partitions) {
    return updated(
        "partitions", partitions.stream().map(it -> PartitionJson.of(it, view, version)));
  }

  public Map<String, Object> reservations(List<ReservationView> reservations) {
    return updated("reservations", reservations.stream().map(controller()::reservation));
  }

  public Map<String, Object> licenses(List<LicenseView> licenses) {
    return updated("licenses", licenses.stream().map(controller()::license));
  }

  public Map<String, Object> pings() {
    return object("pings", controller().pings());
  }

  public Map<String, Object> statistics() {
    return object("statistics", controller().statistics());
  }

  public Map<String, Object> shares(List<ShareView> shares) {
    return object(
        "shares", object("shares", shares.stream().map(database()::share), "total_shares", 0));
  }

  public Map<String, Object> associations(List<ShareView> associations) {
    return object("associations", associations.stream().map(database()::association));
  }

  public Map<String, Object> accounts(Collection<String> names, boolean withAssociations) {
    AccountsJson json = database();
    return object("accounts", names.stream().map(name -> json.account(name, withAssociations)));
  }

  public Map<String, Object> users(Collection<String> names, boolean withAssociations) {
    AccountsJson json = database();
    return object("users", names.stream().map(name -> json.user(name, withAssociations)));
  }

  public Map<String, Object> qos(List<Qos> qos) {
    return object("qos", qos.stream().map(it -> QosJson.of(it, view, version)));
  }

  public Map<String, Object> tres() {
    var tres = new TresIds(view.cluster());
    return object("TRES", tres.names().stream().map(name -> tres.item(name, 0)));
  }

  public Map<String, Object> clusters() {
    return object("clusters", List.of(database().cluster()));
  }

  public Map<String, Object> databasePings() {
    Fields ping =
        new Fields(version)
            .put("hostname", view.cluster().settings().text("AccountingStorageHost", "localhost"))
            .put("latency", 0)
            .put("responding", view.isDatabaseUp())
            .put("primary", true)
            .since(45, "status", view.isDatabaseUp() ? "No error" : "Connection refused");
    return object("pings", List.of(ping.toMap()));
  }

  private Map<String, Object> updated(String key, Object items) {
    return object(key, items, "last_update", lastUpdate());
  }

  private Object lastUpdate() {
    return number(view.now());
  }

  private ControllerJson controller() {
    return new ControllerJson(view, version);
  }

  private AccountsJson database() {
    return new AccountsJson(view, version);
  }
}
