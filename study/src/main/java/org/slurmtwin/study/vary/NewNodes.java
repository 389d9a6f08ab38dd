package org.slurmtwin.study.vary;

import static com.google.common.base.Preconditions.checkArgument;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import org.slurmtwin.model.Hostlist;

/**
 * A kind of node that the cluster does not have yet. {@code node.NEW.like=GROUP} and {@code
 * nodes.NEW=4} make NEW[1-4] as copies of the group's last node, and {@code node.NEW.KEY} then says
 * how they differ.
 */
final class NewNodes {
  private NewNodes() {}

  static boolean isLike(Parameter parameter) {
    return parameter.head().equals("node") && parameter.key().equalsIgnoreCase("like");
  }

  /** Returns the parameters that are left to apply once the new nodes are there. */
  static List<Parameter> add(Draft draft, List<Parameter> parameters) {
    List<Parameter> left = new ArrayList<>(parameters);
    for (Parameter like : parameters.stream().filter(NewNodes::isLike).toList()) {
      String name = like.get(like::subject);
      Predicate<Parameter> isCount = one -> one.head().equals("nodes") && one.rest().equals(name);
      int count =
          parameters.stream()
              .filter(isCount)
              .map(one -> one.get(() -> Numbers.count(one.value())))
              .findFirst()
              .orElse(1);
      like.run("bad-setting", () -> add(draft, name, like.value(), count));
      left.removeIf(isCount.or(like::equals));
      if (count == 0) { // as a sweep over their number may well begin
        left.removeIf(one -> one.head().equals("node") && one.rest().startsWith(name + "."));
      }
    }
    return left;
  }

  private static void add(Draft draft, String name, String group, int count) {
    checkArgument(
        name.matches("[A-Za-z]([\\w-]*[A-Za-z_])?"),
        "'%s' is no name for new nodes; begin and end it with a letter",
        name);
    checkArgument(
        !NodeGroups.of(draft.scenario(), draft.base()).containsKey(name),
        "%s is the name of nodes, a partition or an array already; choose another",
        name);
    List<String> models = NodeParameters.group(draft, group).names();
    if (count > 0) {
      String model = models.get(models.size() - 1);
      Hostlist added = Hostlist.parse(name + "[1-" + count + "]");
      NodeParameters.grow(draft, model, added);
      boolean priced =
          draft.cloud().arrays().stream().anyMatch(array -> array.nodes().contains(model));
      draft.assume(
          "each node of "
              + added
              + " is in the partitions of "
              + model
              + ", and runs jobs no faster"
              + (priced ? " and costs no more" : ""));
    }
  }
}
