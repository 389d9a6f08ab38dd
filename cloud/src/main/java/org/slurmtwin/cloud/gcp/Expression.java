package org.slurmtwin.cloud.gcp;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.slurmtwin.cloud.product.Fields;
import org.slurmtwin.cloud.product.Fields.Unresolved;
import org.slurmtwin.io.Place;
import org.slurmtwin.io.Tree;

/**
 * Parses the part of HCL that blueprints use within {@code $(...)}. Evaluation is put off, so that
 * the branch of a condition which is not taken may be unknown.
 */
final class Expression {
  private static final int MOST_PARTS = 1000;
  private static final int DEEPEST = 30;
  private static final Pattern WORD = Pattern.compile("[A-Za-z_][\\w-]*+");
  private static final Pattern NUMBER = Pattern.compile("\\d++(\\.\\d++)?");

  /** Binary operators, the loosest first; within a level, the longer spelling first. */
  private static final List<List<String>> LEVELS =
      List.of(
          List.of("||"),
          List.of("&&"),
          List.of("==", "!="),
          List.of("<=", ">=", "<", ">"),
          List.of("+", "-"),
          List.of("*", "/", "%"));

  @FunctionalInterface
  private interface Node {
    Tree value() throws Unresolved;
  }

  private final String text;
  private final Place place;
  private final Variables variables;
  private final Operations operations;
  private int at;
  private int parts;
  private int depth;

  private Expression(Tree written, Variables variables) {
    text = written.text();
    place = written.place();
    this.variables = variables;
    operations = new Operations(place, variables);
  }

  /** A value that is one expression keeps that expression's type; any other becomes text. */
  static Tree evaluate(Tree written, Variables variables) throws Unresolved {
    return new Expression(written, variables).template("$(", ")", false).value();
  }

  private Node template(String open, String close, boolean quoted) throws Unresolved {
    List<Node> pieces = new ArrayList<>();
    var literal = new StringBuilder();
    while (at < text.length() && !(quoted && text.charAt(at) == '"')) {
      if (text.startsWith(open, at)) {
        at += open.length();
        if (!literal.isEmpty()) {
          pieces.add(constant(literal.toString()));
          literal.setLength(0);
        }
        pieces.add(conditional());
        expect(close);
      } else {
        boolean escape =
            text.charAt(at) == '\\'
                && at + 1 < text.length()
                && (quoted || text.startsWith(open, at + 1));
        at += escape ? 1 : 0;
        literal.append(text.charAt(at++));
      }
    }
    if (pieces.size() == 1 && literal.toString().isBlank()) {
      return pieces.get(0);
    }
    pieces.add(constant(literal.toString()));
    return () -> operations.join("", values(pieces));
  }

  private Node conditional() throws Unresolved {
    if (++depth > DEEPEST) {
      throw fault("it nests deeper than " + DEEPEST + " levels");
    }
    Node result = binary(0);
    if (accept("?")) {
      Node test = result;
      Node yes = conditional();
      expect(":");
      Node no = conditional();
      result = () -> (operations.isTrue(test.value()) ? yes : no).value();
    }
    depth--;
    return result;
  }

  private Node binary(int level) throws Unresolved {
    if (level == LEVELS.size()) {
      return unary();
    }
    Node result = binary(level + 1);
    for (String sign = acceptAny(LEVELS.get(level));
        !sign.isEmpty();
        sign = acceptAny(LEVELS.get(level))) {
      Node left = result;
      Node right = binary(level + 1);
      String operator = sign;
      result = () -> operations.apply(operator, left.value(), right.value());
    }
    return result;
  }

  private Node unary() throws Unresolved {
    count();
    if (accept("!")) {
      Node operand = unary();
      return () -> operations.flag(!operations.isTrue(operand.value()));
    } else if (accept("-")) {
      Node operand = unary();
      return () -> operations.apply("-", Fields.scalar("0", place), operand.value());
    }
    Node result = primary();
    for (String step = acceptAny(List.of(".", "["));
        !step.isEmpty();
        step = acceptAny(List.of(".", "["))) {
      count();
      Node whole = result;
      Node key = step.equals(".") ? constant(require(WORD)) : conditional();
      expect(step.equals(".") ? "" : "]");
      result = () -> operations.element(whole.value(), key.value().text());
    }
    return result;
  }

  private Node primary() throws Unresolved {
    switch (acceptAny(List.of("(", "[", "{", "\""))) {
      case "(" -> {
        Node inner = conditional();
        expect(")");
        return inner;
      }
      case "[" -> {
        List<Node> items = list("]");
        return () -> operations.list(values(items));
      }
      case "{" -> {
        return record();
      }
      case "\"" -> {
        Node string = template("${", "}", true);
        expect("\"");
        return string;
      }
      default -> {
        String number = match(NUMBER);
        return number.isEmpty() ? named(require(WORD)) : constant(number);
      }
    }
  }

  private Node named(String word) throws Unresolved {
    if (accept("(")) {
      List<Node> arguments = list(")");
      return () -> operations.call(word, values(arguments));
    }
    return switch (word) {
      case "true", "false" -> constant(word);
      case "null" -> () -> Fields.absent(place);
      case "vars" -> {
        expect(".");
        String variable = require(WORD);
        yield () -> variables.value(variable, place);
      }
      default ->
          () -> {
            throw fault(
                "the outputs of the module " + word + " are known only once it is deployed");
          };
    };
  }

  private Node record() throws Unresolved {
    Map<String, Node> fields = new LinkedHashMap<>();
    while (!accept("}")) {
      String quote = accept("\"") ? "\"" : "";
      String key = require(WORD);
      expect(quote);
      expect(accept(":") ? "" : "=");
      fields.put(key, conditional());
      accept(",");
    }
    return () -> {
      Map<String, Tree> values = new LinkedHashMap<>();
      for (Map.Entry<String, Node> field : fields.entrySet()) {
        values.put(field.getKey(), field.getValue().value());
      }
      return operations.record(values);
    };
  }

  private List<Node> list(String close) throws Unresolved {
    List<Node> items = new ArrayList<>();
    while (!accept(close)) {
      items.add(conditional());
      if (!accept(",")) {
        expect(close);
        break;
      }
    }
    return items;
  }

  private static List<Tree> values(List<Node> nodes) throws Unresolved {
    List<Tree> values = new ArrayList<>();
    for (Node node : nodes) {
      values.add(node.value());
    }
    return values;
  }

  private Node constant(String value) {
    return () -> Fields.scalar(value, place);
  }

  private void count() throws Unresolved {
    variables.spend(1, place);
    if (++parts > MOST_PARTS) {
      throw fault("it has more than 1,000 parts");
    }
  }

  private String match(Pattern pattern) {
    accept("");
    Matcher found = pattern.matcher(text).region(at, text.length());
    String word = found.lookingAt() ? found.group() : "";
    at += word.length();
    return word;
  }

  private String require(Pattern pattern) throws Unresolved {
    String word = match(pattern);
    if (word.isEmpty()) {
      throw unreadable();
    }
    return word;
  }

  /** Returns the first of these that comes next, or nothing. */
  private String acceptAny(List<String> signs) {
    for (String sign : signs) {
      if (accept(sign)) {
        return sign;
      }
    }
    return "";
  }

  @CanIgnoreReturnValue
  private boolean accept(String sign) {
    while (at < text.length() && Character.isWhitespace(text.charAt(at))) {
      at++;
    }
    boolean found = text.startsWith(sign, at);
    at += found ? sign.length() : 0;
    return found;
  }

  private void expect(String sign) throws Unresolved {
    if (!accept(sign)) {
      throw unreadable();
    }
  }

  private Unresolved unreadable() {
    return fault("its expression cannot be read from character " + (at + 1) + " on");
  }

  private Unresolved fault(String cause) {
    return operations.fault(cause);
  }
}
