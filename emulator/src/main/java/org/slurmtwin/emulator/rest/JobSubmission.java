package org.slurmtwin.emulator.rest;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.slurmtwin.emulator.job.BatchScript;
import org.slurmtwin.emulator.json.SlurmJson;
import org.slurmtwin.emulator.submit.SbatchCommand;
import org.slurmtwin.emulator.view.ClusterView;
import org.slurmtwin.io.Tree;

/** {@code POST job/submit}. */
final class JobSubmission {
  private static final String FAILED = "Batch job submission failed";
  private static final String SOURCE = "slurm_submit_batch_job()";
  private static final String UMASK = "0022";

  private final ClusterView view;
  private final SbatchCommand sbatch;

  JobSubmission(ClusterView view, SbatchCommand sbatch) {
    this.view = view;
    this.sbatch = sbatch;
  }

  Route route() {
    return new Route("POST", "slurm", "job/submit", "", this::submit);
  }

  private Map<String, Object> submit(Request request) {
    List<Tree> components = components(request.body());
    List<String> words = new ArrayList<>();
    for (Tree component : components) {
      words.add(":");
      words.addAll(JobDescription.options(component, request));
    }
    Tree first = components.get(0);
    List<String> argv = first.get("argv").oneOrMany().stream().map(Tree::text).toList();
    Map<String, String> environment = JobDescription.environment(first);
    byte[] text = script(request.body(), first).getBytes(UTF_8);
    if (environment.isEmpty()) {
      throw new RestError(FAILED, RestError.NO_ENVIRONMENT, SOURCE);
    } else if (first.get("current_working_directory").text().isEmpty()) {
      throw new RestError(FAILED, RestError.NO_DIRECTORY, SOURCE);
    }
    var script = new BatchScript(text, argv.stream().skip(1).toList(), environment, UMASK);
    String command = argv.isEmpty() ? "" : argv.get(0);
    long id =
        CommandCalls.run(
            "sbatch",
            words.subList(1, words.size()),
            FAILED,
            call -> sbatch.submitAsItIs(call, script, command));
    return new SlurmJson(view, request.version()).submitted(id);
  }

  /** A heterogeneous job has several. */
  private static List<Tree> components(Tree body) {
    List<Tree> all = body.get(body.get("job").isPresent() ? "job" : "jobs").oneOrMany();
    if (all.isEmpty() || (body.get("job").isPresent() && body.get("jobs").isPresent())) {
      throw malformed("Specifying either \"job\" or \"jobs\" fields are required to submit job");
    }
    return all;
  }

  private static String script(Tree body, Tree job) {
    String outer = body.get("script").text();
    String text = outer.isEmpty() ? job.get("script").text() : outer;
    if (text.isEmpty()) {
      throw malformed("Populated \"script\" field is required for job submission");
    }
    return text;
  }

  private static RestError malformed(String description) {
    return new RestError(description, RestError.BAD_QUERY, "_job_post");
  }
}
