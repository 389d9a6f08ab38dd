package org.slurmtwin.cli.common;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.slurmtwin.cloud.cyclecloud.Passwords;
import org.slurmtwin.io.Source;
import picocli.CommandLine.ParseResult;

/** Finds the passwords on a command line, which must reach no file that others can read. */
public final class GivenPasswords {
  private GivenPasswords() {}

  /** Returns the names of those among {@code -P} and {@code --option}. */
  public static List<String> namesIn(ParseResult given) {
    Path template = given.matchedOptionValue("--template", null);
    List<String> names = new ArrayList<>();
    for (String name : given.matchedOptionValue("-P", Map.<String, String>of()).keySet()) {
      if (template == null ? Source.mentionsSecret(name) : Passwords.isPassword(template, name)) {
        names.add(name);
      }
    }
    for (String name : given.matchedOptionValue("--option", Map.<String, String>of()).keySet()) {
      if (Source.mentionsSecret(name)) {
        names.add(name);
      }
    }
    return names;
  }
}
