package org.slurmtwin.model.cyclecloud;

import java.util.regex.Pattern;
import org.slurmtwin.model.Internal;

/** The cluster-wide settings of a description, under their names in a CycleCloud template. */
public enum SlurmOption {
  VERSION("slurm.version", Form.RELEASE, ""),
  RESUME_TIMEOUT("slurm.resume_timeout", Form.SECONDS, "1800"),
  SUSPEND_TIMEOUT("slurm.suspend_timeout", Form.SECONDS, "600"),
  SUSPEND_TIME("slurm.suspend_time", Form.IDLE_SECONDS, "300"),
  RESUME_PROGRAM("slurm.resume_program", Form.PATH, "/opt/azurehpc/slurm/resume_program.sh"),
  RESUME_FAIL_PROGRAM(
      "slurm.resume_fail_program", Form.PATH, "/opt/azurehpc/slurm/resume_fail_program.sh"),
  SUSPEND_PROGRAM("slurm.suspend_program", Form.PATH, "/opt/azurehpc/slurm/suspend_program.sh"),
  KEEP_ALIVE("slurm.keep_alive", Form.HOSTLIST, ""),
  MAX_NODE_COUNT("slurm.max_node_count", Form.NUMBER, "10000"),
  LAUNCH_PARAMETERS("slurm.launch_parameters", Form.WORDS, "use_interactive_step"),
  ADDITIONAL_CONFIG("slurm.additional.config", Form.LINES, ""),
  HEALTH_CHECKS("slurm.enable_healthchecks", Form.FLAG, "false"),
  HEALTH_AGENT_DISABLED("cyclecloud.healthagent.disable", Form.FLAG, "false"),
  HEALTH_PROGRAM("slurm.health_program", Form.PATH, "/etc/slurm/health.sh"),
  HA_ENABLED("slurm.ha_enabled", Form.FLAG, "false"),
  CONTROLLERS("slurm.controllers", Form.HOSTS, ""),
  STATE_DIR("slurm.state_dir", Form.PATH, ""),
  AUTH("slurm.auth", Form.AUTH, "munge"),
  USE_CLIENT_IDS("slurm.use_client_ids", Form.FLAG, "false"),
  CONFIGLESS("slurm.configless", Form.FLAG, "false"),
  REST_ENABLED("slurm.slurmrestd.enabled", Form.FLAG, "true"),
  ACCOUNTING("slurm.accounting.enabled", Form.FLAG, "false"),
  ACCOUNTING_URL("slurm.accounting.url", Form.SERVER, ""),
  ACCOUNTING_DATABASE("slurm.accounting.storageloc", Form.NAME, ""),
  ACCOUNTING_USER("slurm.accounting.user", Form.LOGIN, ""),
  ACCOUNTING_PASSWORD("slurm.accounting.password", Form.SECRET, ""),
  ACCOUNTING_CERTIFICATE_URL("slurm.accounting.certificate_url", Form.URL, ""),
  ACCOUNTING_CERTIFICATE("slurm.accounting.certificate", Form.LINES, ""),
  SLURM_USER("slurm.user.name", Form.USER, "slurm"),
  SLURM_UID("slurm.user.uid", Form.NUMBER, "11100"),
  SLURM_GID("slurm.user.gid", Form.NUMBER, "11100"),
  MUNGE_USER("munge.user.name", Form.USER, "munge"),
  MUNGE_UID("munge.user.uid", Form.NUMBER, "11101"),
  MUNGE_GID("munge.user.gid", Form.NUMBER, "11101"),
  REST_USER("slurm.slurmrestd.user.name", Form.USER, "slurmrestd"),
  REST_UID("slurm.slurmrestd.user.uid", Form.NUMBER, "11102"),
  REST_GID("slurm.slurmrestd.user.gid", Form.NUMBER, "11102");

  private static final String HOST = "\\w[\\w.-]*+(\\([\\w.:-]++\\))?";

  /** The values that are safe to write into a configuration. */
  private enum Form {
    FLAG("(?i)true|false", "true or false"),
    NUMBER("0|[1-9]\\d{0,9}", "a whole number"),
    SECONDS("[1-9]\\d{0,3}|[1-5]\\d{4}|6[0-4]\\d{3}", "seconds, from 1 to 64999"),
    IDLE_SECONDS("-1|0|[1-9]\\d{0,8}", "seconds, or -1 for manual scaling"),
    RELEASE("\\d\\d\\.\\d\\d([.-][\\w.-]*)?", "a Slurm release, such as 25.05.5"),
    AUTH("munge|slurm", "munge or slurm"),
    NAME("[\\w.-]+", "letters, digits, '-', '_' and '.'"),
    USER("[A-Za-z_][\\w-]{0,30}", "a user name"),
    LOGIN("[\\w.@-]+", "a database user name"),
    WORDS("[\\w=.,:/-]+", "words separated by commas, with no blanks"),
    HOSTLIST("[\\w.,\\[\\]-]+", "node names, such as hpc-[1-2]"),
    HOSTS(HOST + "(," + HOST + "){0,15}", "up to 16 hosts, such as ctl1(10.0.0.4),ctl2"),
    SERVER("[\\w.-]+(:\\d{1,5})?", "a host name or address, and optionally :port"),
    URL("[\\w.:/%~+-]+", "a URL or a file name"),
    PATH("/[\\w./+-]*", "an absolute path with no blanks"),
    SECRET(
        "[^\\p{Cc}\"]+|[^\\p{Cc}\" ][^\\p{Cc} ]*",
        "one line that has no quote at its start or together with a blank"),
    LINES("[\\P{Cc}\\t\\n]*", "lines of text");

    private final Pattern pattern;
    private final String description;

    Form(String pattern, String description) {
      this.pattern = Pattern.compile(pattern);
      this.description = description;
    }
  }

  private final String key;
  private final Form form;
  private final String fallback;

  SlurmOption(String key, Form form, String fallback) {
    this.key = key;
    this.form = form;
    this.fallback = fallback;
  }

  public String key() {
    return key;
  }

  /** Returns the value that holds when none is set; may be empty. */
  @Internal
  public String fallback() {
    return fallback;
  }

  @Internal
  public boolean accepts(String value) {
    return form.pattern.matcher(value).matches();
  }

  /** Describes the values that it {@link #accepts}. */
  @Internal
  public String expected() {
    return form.description;
  }

  /** Whether it names or numbers a service user, on which all hosts must agree. */
  @Internal
  public boolean isIdentity() {
    return key.contains(".user.");
  }

  public boolean isSecret() {
    return form == Form.SECRET;
  }
}
