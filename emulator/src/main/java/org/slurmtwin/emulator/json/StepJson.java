package org.slurmtwin.emulator.json;

import static org.slurmtwin.emulator.json.Values.INFINITE;
import static org.slurmtwin.emulator.json.Values.UNSET;
import static org.slurmtwin.emulator.json.Values.ZERO;
import static org.slurmtwin.emulator.json.Values.number;

import java.util.Map;
import org.slurmtwin.emulator.view.ClusterView;
import org.slurmtwin.emulator.view.JobView;
import org.slurmtwin.emulator.view.StepView;

/** A running step, as the controller tells of it. */
final class StepJson {
  private static final long NO_TASK = 0xfffffffeL;

  private StepJson() {}

  static Map<String, Object> of(JobView job, StepView step, ClusterView view, int version) {
    boolean batch = step.id() == StepView.BATCH;
    return new Fields(version)
        .put("id", job.id() + "." + step.label())
        .put("name", step.name())
        .put("user", job.user().name())
        .put("cluster", view.cluster().name())
        .put("partition", job.partition())
        .put("array.job_id", job.isArray() ? job.arrayJobId() : 0)
        .put("array.task_id", job.isArray() ? job.tasks()[0] : NO_TASK)
        .put("state", Values.state(step.state()))
        .put("nodes", step.nodes().toString())
        .put("number_cpus", batch ? 0 : step.tres().get("cpu"))
        .put("number_tasks", step.tasks())
        .put("tres.allocation", batch ? "" : step.tres().toString())
        .put("task.distribution", batch ? "Unknown" : "Block")
        .put("time.start", number(step.start()))
        .put("time.running", number(step.elapsed(view.now())))
        .put("time.limit", INFINITE)
        .put("submit_line", step.submitLine())
        .put("srun.host", batch ? "" : job.size().batchHost())
        .put("srun.pid", 0)
        .fill(batch ? ZERO : UNSET, "cpu.frequency.min cpu.frequency.max cpu.frequency.governor")
        .fill(
            "",
            """
            container container_id network reserved_ports stdin stdout stderr stdin_expanded
            stdout_expanded stderr_expanded tres.per.cpu tres.per.memory tres.per.step tres.per.node
            tres.per.socket tres.per.task tres.binding tres.frequency
            """)
        .since(45, "container_type", "")
        .since(45, "sluid", job.sluid())
        .toMap();
  }
}
