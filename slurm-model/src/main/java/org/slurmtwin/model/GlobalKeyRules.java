package org.slurmtwin.model;

import java.util.ServiceLoader;

/**
 * What slurm.conf's global keys take. The module that reads slurm.conf provides it as a service, so
 * that a value set in code passes the very checks that one on the command line does.
 */
@Internal
public interface GlobalKeyRules {
  /**
   * Returns the settings with that key set, in Slurm's spelling. An empty value gives the default.
   *
   * @throws IllegalArgumentException if the release would not take the key or the value
   */
  Settings set(Settings settings, SlurmVersion version, String key, String value);

  static GlobalKeyRules find() {
    return ServiceLoader.load(GlobalKeyRules.class, GlobalKeyRules.class.getClassLoader())
        .findFirst()
        .orElseThrow(
            () ->
                new IllegalStateException(
                    "a setting cannot be checked; add slurmtwin-slurm-conf to your dependencies"));
  }
}
