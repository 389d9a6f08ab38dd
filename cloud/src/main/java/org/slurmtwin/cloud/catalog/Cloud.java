package org.slurmtwin.cloud.catalog;

import java.util.regex.Pattern;

/** A cloud whose sizes the built-in catalogue has. No two clouds write their names alike. */
public enum Cloud {
  AZURE("Azure", "azure-vm-sizes.csv"),
  AWS("AWS", "aws-instance-types.csv"),
  GCP("Google Cloud", "gcp-machine-types.csv");

  /** Azure's series whose vCPUs are whole cores: GPU, HPC, the oldest, Arm, and F from v6. */
  private static final Pattern AZURE_WHOLE_CORES =
      Pattern.compile("Standard_([NHAG].*|[A-Z]+[\\d-]+p.*|F\\d+a.*_v[6-9])");

  /** EC2's: Arm, HPC, AMD from the seventh generation, and the oldest. */
  private static final Pattern AWS_WHOLE_CORES =
      Pattern.compile("([a-z]+\\d+g\\w*|hpc\\w+|[a-z]+[7-9]a\\w*|[acmt]1|[mt]2)\\..*");

  private final String title;
  final String table;

  Cloud(String title, String table) {
    this.title = title;
    this.table = table;
  }

  /** Returns the cloud that writes names in this way, such as AWS for {@code c5.large}. */
  public static Cloud writing(String size) {
    if (size.contains(".")) {
      return AWS;
    }
    return size.contains("-") && !size.contains("_") ? GCP : AZURE;
  }

  /** Guesses from a size's series whether it has two threads on each core. */
  static boolean isThreaded(String size) {
    return switch (writing(size)) {
      case AZURE -> size.startsWith("Standard_") && !AZURE_WHOLE_CORES.matcher(size).matches();
      case AWS -> !AWS_WHOLE_CORES.matcher(size).matches();
      case GCP -> false; // the table states the cores of Google's sizes, so this is a user's own
    };
  }

  @Override
  public String toString() {
    return title;
  }
}
