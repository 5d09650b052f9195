package io.corewarden.executor.notice;

import static org.assertj.core.api.Assertions.assertThat;

import io.corewarden.testing.fuzz.Parser;
import java.util.List;

public final class NoticeParsers {

    private NoticeParsers() {}

    public static List<Parser> all() {
        return List.of(
                Parser.ofText("template", NoticeParsers::fill)
                        .refusingWith(IllegalArgumentException.class)
                        .from("Subject: [{{cluster}}] {{ about }}\r\n\r\n{{reason}}\r\n\r\nNext:\r\n{{next}}\r\n"),
                Parser.ofText("mail domain", Address::isDomain).from("chem.example.org"));
    }

    private static void fill(String text) {
        Template template = Template.parse("warning.txt", text, List.of("reason"));
        assertThat(template.fillSubject(name -> "a\n$1\\")).doesNotContain("\n", "\r");
        assertThat(template.fillBody(name -> "<" + name + ">")).contains("<reason>");
    }
}
