package org.slurmtwin.cli.conf;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.PrintWriter;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import org.slurmtwin.cli.common.ConfInUse;
import org.slurmtwin.conf.edit.ConfEditor;
import org.slurmtwin.conf.edit.FileChanges;
import org.slurmtwin.conf.upgrade.Authentication;
import org.slurmtwin.conf.upgrade.Upgrade;
import org.slurmtwin.model.SlurmVersion;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

@Command(
    description = "Carry a configuration over to another Slurm release or authentication.",
    footer = {
      "%nWith --to, exits 1 if that release would not start on the files as they are left.",
      "%nExamples:",
      "  slurmtwin upgrade slurm.conf --from 22.05 --to 26.05 --write",
      "  slurmtwin upgrade slurm.conf --auth slurm"
    })
public final class UpgradeCommand implements Callable<Integer> {

  @Mixin private final ConfArgument conf = new ConfArgument();

  @Option(names = "--to", paramLabel = "RELEASE", description = "The release to move to.")
  private @Nullable SlurmVersion target;

  @Option(
      names = {"--from", "--slurm-version"},
      paramLabel = "RELEASE",
      description = "The release in use. With it, defaults that change are kept as they were.")
  private @Nullable SlurmVersion current;

  @Option(
      names = "--auth",
      paramLabel = "KIND",
      description = "Switch the files to slurm or munge, and print the safe order of steps.")
  private @Nullable Authentication auth;

  @Option(
      names = "--write",
      description =
          "Make the safe fixes. --auth needs it only for the files that this machine runs on.")
  private boolean write;

  @Option(names = "--dry-run", description = "Write nothing, even with --auth.")
  private boolean dryRun;

  @Spec private @Nullable CommandSpec spec;

  @Override
  public Integer call() throws IOException {
    CommandLine line = requireNonNull(spec).commandLine();
    if (auth != null && target == null) {
      return switchTo(auth, line.getOut(), line.getErr());
    } else if (auth != null || target == null) {
      throw new ParameterException(line, "give either --to RELEASE or --auth KIND");
    } else if (current != null && current.compareTo(target) > 0) {
      throw new ParameterException(line, "--from must not be newer than --to");
    }
    Upgrade upgrade = current == null ? Upgrade.to(target) : Upgrade.to(target).from(current);
    return moveTo(upgrade.plan(conf.path()), line.getOut(), line.getErr());
  }

  private int moveTo(Upgrade.Plan plan, PrintWriter out, PrintWriter err) throws IOException {
    boolean writes = write && !dryRun;
    plan.findings().forEach(finding -> out.print(finding + "\n\n"));
    out.print(plan.changes().diff());
    if (writes) {
      plan.changes().write();
    }
    out.flush();
    if (!plan.changes().isEmpty()) {
      err.println(
          writes
              ? "The changes above are written."
              : "Nothing is written; --write makes the changes above.");
      plan.remaining().forEach(fault -> err.println("\n" + fault));
    }
    boolean starts = writes ? plan.remaining().isEmpty() : plan.startsAsItIs();
    if (!plan.remaining().isEmpty()) {
      err.println(
          "Slurm " + target + " would not start: " + plan.remaining().size() + " to fix by hand.");
    } else {
      err.println("Slurm " + target + (starts ? " would start." : " would start after them."));
    }
    return starts ? 0 : 1;
  }

  private int switchTo(Authentication kind, PrintWriter out, PrintWriter err) throws IOException {
    ConfEditor editor =
        ConfEditor.open(conf.path()).version(current == null ? SlurmVersion.NEWEST : current);
    FileChanges changes = kind.applyTo(editor).changes();
    boolean writes = !dryRun && (write || !new ConfInUse().hasAny(changes.files().keySet()));
    if (writes) {
      changes.write();
    }
    out.println(changes.diff() + "\nThe safe order:");
    List<String> steps = kind.steps();
    for (int i = 0; i < steps.size(); i++) {
      out.println(i + 1 + ". " + steps.get(i));
    }
    out.flush();
    err.println(
        changes.isEmpty()
            ? "The files need no change."
            : writes
                ? "The changes above are written."
                : dryRun
                    ? "Nothing is written."
                    : ConfInUse.UNWRITTEN + ": add --write at the step that installs them.");
    return 0;
  }
}
