package org.slurmtwin.simulator.action;

import java.time.Duration;
import org.slurmtwin.commands.admin.AdminCommand;
import org.slurmtwin.io.Shell;
import org.slurmtwin.model.Partition;
import org.slurmtwin.model.TimeLimit;

/**
 * What an administrator does with scontrol or scancel. Nodes are written as a hostlist, and a job
 * by its name. A command that Slurm refuses when its time comes is a warning of the run.
 *
 * @param line any such command, for those that have no method here
 */
public record Admin(String line) implements ScenarioEvent {
  /** Throws {@link IllegalArgumentException} if the line is no command that a scenario can have. */
  public Admin {
    var unused = AdminCommand.parse(line);
  }

  /** Lets running jobs finish, and starts no more on the nodes. */
  public static Admin drain(String nodes, String reason) {
    return update("NodeName=" + word(nodes) + " State=DRAIN Reason=" + word(reason));
  }

  /** Takes the nodes out of service at once, which ends or requeues their jobs. */
  public static Admin down(String nodes, String reason) {
    return update("NodeName=" + word(nodes) + " State=DOWN Reason=" + word(reason));
  }

  /** Returns nodes that are down or drained to service. */
  public static Admin resume(String nodes) {
    return update("NodeName=" + word(nodes) + " State=RESUME");
  }

  /** Has the power-saving program start the nodes. */
  public static Admin powerUp(String nodes) {
    return update("NodeName=" + word(nodes) + " State=POWER_UP");
  }

  /** Has the power-saving program stop the nodes once they are idle. */
  public static Admin powerDown(String nodes) {
    return update("NodeName=" + word(nodes) + " State=POWER_DOWN");
  }

  /** Drains the nodes, and reboots each once it is idle. slurm.conf needs a RebootProgram. */
  public static Admin reboot(String nodes) {
    return new Admin("scontrol reboot ASAP nextstate=RESUME " + word(nodes));
  }

  /** Cancels a job. */
  public static Admin cancel(String job) {
    return new Admin("scancel " + named(job));
  }

  /** Keeps a waiting job from starting. */
  public static Admin hold(String job) {
    return new Admin("scontrol hold " + named(job));
  }

  /** Lets a held job start. */
  public static Admin release(String job) {
    return new Admin("scontrol release " + named(job));
  }

  /** Stops a job and puts it back in the queue. */
  public static Admin requeue(String job) {
    return new Admin("scontrol requeue " + named(job));
  }

  /** Pauses a running job. */
  public static Admin suspendJob(String job) {
    return new Admin("scontrol suspend " + named(job));
  }

  /** Lets a suspended job go on. */
  public static Admin resumeJob(String job) {
    return new Admin("scontrol resume " + named(job));
  }

  /** Gives a job another time limit. */
  public static Admin setTimeLimit(String job, Duration limit) {
    return update("JobId=" + named(job) + " TimeLimit=" + TimeLimit.of(limit));
  }

  /** Opens or closes a partition. */
  public static Admin setPartitionState(String partition, Partition.State state) {
    return update("PartitionName=" + word(partition) + " State=" + state);
  }

  /**
   * Reserves nodes for maintenance. No job that would still run then is started on them.
   *
   * @param notice from this command until the maintenance begins
   */
  public static Admin maintenance(String name, String nodes, Duration notice, Duration length) {
    return new Admin(
        "scontrol create reservation ReservationName="
            + word(name)
            + " Nodes="
            + word(nodes)
            + " StartTime=now+"
            + notice.toSeconds()
            + " Duration="
            + TimeLimit.of(length)
            + " Users=root Flags=maint,ignore_jobs");
  }

  /** Has the controller read its configuration again. */
  public static Admin reconfigure() {
    return new Admin("scontrol reconfigure");
  }

  /** Has the backup controller take charge. */
  public static Admin takeover() {
    return new Admin("scontrol takeover");
  }

  private static Admin update(String assignments) {
    return new Admin("scontrol update " + assignments);
  }

  private static String named(String job) {
    return word("{" + job + "}");
  }

  /** An event's line is not expanded, so brackets and braces need no quotes. */
  static String word(String text) {
    return text.matches("[\\w.,\\[\\]{}-]+") ? text : Shell.quote(text);
  }

  @Override
  public String toString() {
    return line;
  }
}
