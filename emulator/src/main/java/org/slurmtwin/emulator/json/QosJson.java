package org.slurmtwin.emulator.json;

import static org.slurmtwin.emulator.json.Values.INFINITE;
import static org.slurmtwin.emulator.json.Values.number;
import static org.slurmtwin.emulator.json.Values.real;

import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import org.slurmtwin.emulator.view.ClusterView;
import org.slurmtwin.model.accounts.Accounts;
import org.slurmtwin.model.accounts.Limit;
import org.slurmtwin.model.accounts.Qos;

/** A quality of service. */
final class QosJson {
  private QosJson() {}

  /** From 1; 0 for a name that the database does not have. */
  static int id(Accounts accounts, String name) {
    return accounts.qos(name).map(qos -> accounts.qos().indexOf(qos) + 1).orElse(0);
  }

  static Map<String, Object> of(Qos qos, ClusterView view, int version) {
    var tres = new TresIds(view.cluster());
    Fields fields =
        new Fields(version)
            .put("id", id(view.accounts(), qos.name()))
            .put("name", qos.name())
            .put("description", qos.name().equals("normal") ? "Normal QOS default" : qos.name())
            .put("flags", qos.flags().stream().map(QosJson::flag).toList())
            .put("priority", number(qos.priority()))
            .put("usage_factor", real(qos.usageFactor()))
            .put("usage_threshold", orInfinite(qos.usageThreshold()))
            .put("preempt.list", qos.preempts())
            .put("preempt.mode", preemptMode(qos))
            .put(
                "preempt.exempt_time",
                qos.preemptExemptTime().map(time -> number(time.seconds())).orElse(INFINITE))
            .put("limits.grace_time", qos.graceSeconds())
            .put("limits.factor", orInfinite(qos.limitFactor()));
    LimitKeys.OF_QOS.forEach(
        (limit, key) -> {
          if (version > 41 || (limit != Limit.GRP_SUBMIT_JOBS && limit != Limit.GRP_TRES_MINS)) {
            fields.put("limits." + key, LimitKeys.value(qos.limits(), limit, tres));
          }
        });
    return fields.toMap();
  }

  private static Object orInfinite(OptionalDouble value) {
    return real(value.orElse(Double.POSITIVE_INFINITY));
  }

  private static List<String> preemptMode(Qos qos) {
    List<String> modes =
        qos.preemptMode().stream()
            .map(Enum::name)
            .filter(List.of("SUSPEND", "REQUEUE", "CANCEL", "GANG")::contains)
            .toList();
    return modes.isEmpty() ? List.of("DISABLED") : modes;
  }

  private static String flag(Qos.Flag flag) {
    return switch (flag) {
      case DENY_ON_LIMIT -> "DENY_LIMIT";
      case OVER_PART_QOS -> "OVERRIDE_PARTITION_QOS";
      case PARTITION_MAX_NODES -> "PARTITION_MAXIMUM_NODE";
      case PARTITION_MIN_NODES -> "PARTITION_MINIMUM_NODE";
      case REQUIRES_RESERVATION -> "REQUIRED_RESERVATION";
      default -> flag.name();
    };
  }
}
