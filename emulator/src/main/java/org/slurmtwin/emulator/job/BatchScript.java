package org.slurmtwin.emulator.job;

import java.util.List;
import java.util.Map;

/**
 * What sbatch sends beside a job's options.
 *
 * @param environment what {@code --export} passes on, and the variables that sbatch adds
 * @param umask in octal
 */
@SuppressWarnings("ArrayRecordComponent") // never compared
public record BatchScript(
    byte[] text, List<String> arguments, Map<String, String> environment, String umask) {}
