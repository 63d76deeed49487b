package dev.isopath.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.source.tree.LiteralTree;
import com.sun.source.util.JavacTask;
import com.sun.source.util.TreeScanner;
import dev.isopath.pricing.terms.Remedy;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.tools.JavaCompiler;
import javax.tools.StandardJavaFileManager;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The libraries name no flag of the command, which supplies those words through {@link Remedy}. */
class FlagsInMessagesTest {
    private static final Pattern FLAG = Pattern.compile("(?<!-)--[a-z][a-z-]+");
    private static final Pattern COMMAND = Pattern.compile("\\bisopath [a-z]{4,}");

    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(strings = {"engine", "pricing", "api"})
    void noStringOfALibraryNamesAFlagOrACommand(String module) throws IOException {
        assertThat(offendingStrings(Path.of("..", module, "src/main/java"))).isEmpty();
    }

    @Test
    void aFlagIsCaughtInAStringButNotInACommentOrADecrement() throws IOException {
        Files.writeString(folder.resolve("Breach.java"), """
                /** Needs --add-opens. */
                class Breach { String f(int left) { return "pass --date" + --left + "run isopath calibrate"; } }
                """);
        assertThat(offendingStrings(folder)).containsExactly("pass --date", "run isopath calibrate");
    }

    @ParameterizedTest
    @EnumSource
    void theCommandWordsEachRemedyInFlagsThatItHas(Remedy remedy) {
        assertThat(remedy.text()).containsPattern(FLAG + "|" + COMMAND);
        String help =
                Run.of("price", "--help").out() + Run.of("calibrate", "--help").out();
        FLAG.matcher(remedy.text())
                .results()
                .map(MatchResult::group)
                .forEach(flag -> assertThat(help).contains(flag));
    }

    @Test
    void theMessageColumnHasTheFlagAndTheUsersTextAsTyped() throws IOException {
        Path book = Files.writeString(folder.resolve("book.csv"), """
                product,underlying,option_type,strike,expiry
                european,give a market,call,100,1
                """);
        Run run = Run.of("price", book, "--format", "csv");
        String message = "'give a market' has no market data: pass --market, or give spot";
        assertThat(run.out()).contains(message);
        assertThat(run.err()).contains(message);
    }

    private static List<String> offendingStrings(Path sources) throws IOException {
        JavaCompiler javac = ToolProvider.getSystemJavaCompiler();
        List<String> strings = new ArrayList<>();
        try (Stream<Path> tree = Files.walk(sources);
                StandardJavaFileManager files = javac.getStandardFileManager(null, Locale.ROOT, UTF_8)) {
            var units = files.getJavaFileObjectsFromPaths(
                    tree.filter(file -> file.toString().endsWith(".java")).toList());
            JavacTask task = (JavacTask) javac.getTask(null, files, null, List.of("-proc:none"), null, units);
            new TreeScanner<Void, Void>() {
                @Override
                public Void visitLiteral(LiteralTree literal, Void unused) {
                    if (literal.getValue() instanceof String text) strings.add(text);
                    return null;
                }
            }.scan(task.parse(), null);
        }
        assertThat(strings).isNotEmpty();
        return strings.stream()
                .filter(FLAG.asPredicate().or(COMMAND.asPredicate()))
                .toList();
    }
}
