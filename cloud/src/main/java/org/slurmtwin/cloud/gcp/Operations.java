package org.slurmtwin.cloud.gcp;

import com.google.common.base.Ascii;
import com.google.common.primitives.Ints;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.StringJoiner;
import org.slurmtwin.cloud.product.Fields;
import org.slurmtwin.cloud.product.Fields.Unresolved;
import org.slurmtwin.io.Numbers;
import org.slurmtwin.io.Place;
import org.slurmtwin.io.Tree;

/** HCL's operators and some of Terraform's functions. As there, text converts to what is needed. */
final class Operations {
  private static final int LONGEST_TEXT = 1 << 20;

  private final Place place;
  private final Variables variables;

  Operations(Place place, Variables variables) {
    this.place = place;
    this.variables = variables;
  }

  Tree apply(String operator, Tree left, Tree right) throws Unresolved {
    return switch (operator) {
      case "||" -> flag(isTrue(left) || isTrue(right));
      case "&&" -> flag(isTrue(left) && isTrue(right));
      case "==" -> flag(same(left, right, 0));
      case "!=" -> flag(!same(left, right, 0));
      case "<" -> flag(number(left) < number(right));
      case ">" -> flag(number(left) > number(right));
      case "<=" -> flag(number(left) <= number(right));
      case ">=" -> flag(number(left) >= number(right));
      case "+" -> of(number(left) + number(right));
      case "-" -> of(number(left) - number(right));
      case "*" -> of(number(left) * number(right));
      case "/" -> of(number(left) / number(right));
      default -> of(number(left) % number(right));
    };
  }

  Tree call(String function, List<Tree> arguments) throws Unresolved {
    Tree first = arguments.isEmpty() ? Fields.absent(place) : arguments.get(0);
    return switch (function) {
      case "ghpc_stage", "tostring", "tonumber", "tobool", "tolist", "tomap" -> first;
      case "lower" -> Fields.scalar(Ascii.toLowerCase(text(first)), place);
      case "upper" -> Fields.scalar(Ascii.toUpperCase(text(first)), place);
      case "ceil" -> of(Math.ceil(number(first)));
      case "floor" -> of(Math.floor(number(first)));
      case "min", "max" -> {
        double best = number(first);
        for (Tree other : arguments) {
          best =
              function.equals("min")
                  ? Math.min(best, number(other))
                  : Math.max(best, number(other));
        }
        yield of(best);
      }
      case "length" -> of(first.items().size() + first.fields().size() + first.text().length());
      case "coalesce" ->
          arguments.stream()
              .filter(it -> it.isPresent() && !isEmptyText(it))
              .findFirst()
              .orElse(first);
      case "concat" -> list(itemsOf(arguments));
      case "flatten" -> list(flattened(first, 0));
      case "join" -> join(text(first), itemsOf(arguments.subList(1, arguments.size())));
      case "merge" -> {
        Map<String, Tree> merged = new LinkedHashMap<>();
        for (Tree record : arguments) {
          variables.spend(record.fields().size(), place);
          merged.putAll(record.fields());
        }
        yield record(merged);
      }
      default -> throw fault("the function " + function + " is not evaluated here");
    };
  }

  Tree element(Tree whole, String key) throws Unresolved {
    Integer index = Ints.tryParse(key);
    Tree found =
        index != null && index >= 0 && index < whole.items().size()
            ? whole.items().get(index)
            : whole.fields().get(key);
    if (found == null) {
      throw fault("its expression asks for '" + key + "' of a value that has none");
    }
    return variables.resolve(found);
  }

  Tree join(String separator, List<Tree> pieces) throws Unresolved {
    var joined = new StringJoiner(separator);
    for (Tree piece : pieces) {
      if (joined.add(text(piece)).length() > LONGEST_TEXT) {
        throw fault("its text grows beyond 1 MiB");
      }
    }
    variables.spend(joined.length() / 16, place);
    return Fields.scalar(joined.toString(), place);
  }

  boolean isTrue(Tree value) throws Unresolved {
    if (!value.text().equalsIgnoreCase("true") && !value.text().equalsIgnoreCase("false")) {
      throw fault("its expression needs true or false where it has something else");
    }
    return Boolean.parseBoolean(value.text());
  }

  Tree flag(boolean value) {
    return Fields.scalar(Boolean.toString(value), place);
  }

  Tree list(List<Tree> items) {
    return new Tree(Tree.Kind.LIST, "", Map.of(), items, place);
  }

  Tree record(Map<String, Tree> fields) {
    return new Tree(Tree.Kind.RECORD, "", fields, List.of(), place);
  }

  Unresolved fault(String cause) {
    return new Unresolved(place, cause, "write the value out");
  }

  private List<Tree> itemsOf(List<Tree> lists) throws Unresolved {
    List<Tree> items = new ArrayList<>();
    for (Tree list : lists) {
      variables.spend(list.items().size(), place);
      for (Tree item : list.items()) {
        items.add(variables.resolve(item));
      }
    }
    return items;
  }

  private List<Tree> flattened(Tree list, int depth) throws Unresolved {
    if (depth > Variables.DEEPEST) {
      throw fault("a list holds itself");
    }
    List<Tree> items = new ArrayList<>();
    for (Tree item : itemsOf(List.of(list))) {
      items.addAll(item.kind() == Tree.Kind.LIST ? flattened(item, depth + 1) : List.of(item));
    }
    return items;
  }

  private boolean same(Tree left, Tree right, int depth) throws Unresolved {
    if (depth > Variables.DEEPEST) {
      throw fault("a list holds itself");
    }
    variables.spend(1, place);
    boolean same =
        left.isPresent() == right.isPresent()
            && left.text().equals(right.text())
            && left.items().size() == right.items().size()
            && left.fields().keySet().equals(right.fields().keySet());
    for (int i = 0; same && i < left.items().size(); i++) {
      same = same(element(left, "" + i), element(right, "" + i), depth + 1);
    }
    for (String key : left.fields().keySet()) {
      same = same && same(element(left, key), element(right, key), depth + 1);
    }
    return same;
  }

  private static boolean isEmptyText(Tree value) {
    return value.kind() == Tree.Kind.TEXT && value.text().isEmpty();
  }

  private String text(Tree value) throws Unresolved {
    if (!value.isPresent() || value.kind() == Tree.Kind.LIST || value.kind() == Tree.Kind.RECORD) {
      throw fault("its expression needs text where it has something else");
    }
    return value.text();
  }

  private double number(Tree value) throws Unresolved {
    OptionalDouble number = Numbers.parse(value.text());
    if (number.isEmpty() || !Double.isFinite(number.getAsDouble())) {
      throw fault("its expression needs a number where it has something else");
    }
    return number.getAsDouble();
  }

  private Tree of(double number) throws Unresolved {
    if (!Double.isFinite(number)) {
      throw fault("its expression divides by zero, or overflows");
    }
    return Fields.scalar(BigDecimal.valueOf(number).stripTrailingZeros().toPlainString(), place);
  }
}
