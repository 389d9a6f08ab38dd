package org.slurmtwin.emulator.squeue;

import org.slurmtwin.emulator.format.Cells;
import org.slurmtwin.emulator.format.FieldTable;
import org.slurmtwin.emulator.format.LineFormat;
import org.slurmtwin.emulator.format.TimeText;
import org.slurmtwin.emulator.view.ClusterView;
import org.slurmtwin.emulator.view.JobView;
import org.slurmtwin.emulator.view.StepView;

/** The fields of a step in {@code squeue --steps}. */
final class StepFields {
  static final FieldTable TABLE =
      new FieldTable(
          """
          ArrayJobId:ARRAY_JOB_ID ArrayTaskId:ARRAY_TASK_ID Cluster:CLUSTER Container:CONTAINER=(null)
          ContainerId:CONTAINERID=(null) ContainerType:CONTAINERTYPE=(null) JobId:JOB_ID
          Network:NETWORK=(null) N/Nodes:NODELIST NumCPUs:NUM_CPUS A/NumTasks:TASKS P/Partition:PARTITION
          S/StartTime:START_TIME i/StepId:STEPID j/StepName:NAME StepState:STATE
          l/TimeLimit:TIME_LIMIT=UNLIMITED M/TimeUsed:TIME U/UserId:UID u/UserName:USER
          """);

  private StepFields() {}

  static Object value(String field, JobView job, StepView step, ClusterView view, TimeText times) {
    return switch (field) {
      case "ArrayJobId" -> job.isArray() ? job.arrayJobId() : 0;
      case "ArrayTaskId" -> Cells.or(job.taskText(), "N/A");
      case "Cluster" -> view.cluster().name();
      case "JobId" -> job.id();
      case "Nodes" -> new LineFormat.Uncut(step.nodes().toString());
      case "NumCPUs" -> step.id() == StepView.BATCH ? 0 : step.tres().get("cpu");
      case "NumTasks" -> step.tasks();
      case "Partition" -> job.partition();
      case "StartTime" -> times.of(step.start(), "N/A");
      case "StepId" -> job.label() + "." + step.label();
      case "StepName" -> step.name();
      case "StepState" -> step.state();
      case "TimeUsed" -> JobFields.span(step.elapsed(view.now()));
      case "UserId" -> job.user().uid();
      case "UserName" -> job.user().name();
      default -> throw new IllegalArgumentException("squeue has no field " + field);
    };
  }
}
