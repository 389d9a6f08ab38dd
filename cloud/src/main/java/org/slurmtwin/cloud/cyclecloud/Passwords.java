package org.slurmtwin.cloud.cyclecloud;

import java.io.IOException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import org.slurmtwin.io.Findings;
import org.slurmtwin.io.Source;
import org.slurmtwin.io.TextFiles;
import org.slurmtwin.model.Internal;

/** Tells which parameters of a template are passwords. */
@Internal
public final class Passwords {
  private Passwords() {}

  public static boolean isPassword(Path template, String name) {
    try {
      return isPassword(
          name,
          Section.parse(Source.read(template), new Findings(warning -> {}))
              .descendants("parameter")
              .filter(section -> section.name().equalsIgnoreCase(name))
              .findFirst()
              .orElse(null));
    } catch (IOException e) {
      throw TextFiles.unreadable(template.toString(), e);
    }
  }

  /** A template says so by the type or by the form's widget. For plain text, the name decides. */
  static boolean isPassword(String name, @Nullable Section declared) {
    String form =
        declared == null
            ? ""
            : declared.text("ParameterType")
                + declared.text("Widget.Plugin")
                + declared.text("Config.Plugin");
    return form.matches("(?i).*password.*")
        || (form.matches("(?i)|String|Text") && name.matches("(?i).*(password|passwd|pwd|secret)"));
  }
}
