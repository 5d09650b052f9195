package io.corewarden.server.access;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import jakarta.ws.rs.HttpMethod;
import jakarta.ws.rs.Path;
import java.lang.reflect.AnnotatedElement;
import java.lang.reflect.Method;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

/** A route of the console, found in its classes, so that one added later is tested too. */
record Route(String method, String path, Method handler) {

    static final String API = "/api/v1";

    static final List<Route> ALL = new ClassFileImporter()
            .importPackages("io.corewarden.console").stream()
                    .filter(type -> type.isAnnotatedWith(Path.class))
                    .map(JavaClass::reflect)
                    .flatMap(type -> Stream.of(type.getDeclaredMethods()))
                    .flatMap(Route::of)
                    .sorted(Comparator.comparing(Route::toString))
                    .toList();

    static List<Route> ofApi() {
        return ALL.stream().filter(Route::isApi).toList();
    }

    boolean isApi() {
        return path.startsWith(API);
    }

    boolean isGet() {
        return method.equals("GET");
    }

    private static Stream<Route> of(Method handler) {
        String path = ("/" + pathOn(handler.getDeclaringClass()) + "/" + pathOn(handler))
                .replaceAll("/+", "/")
                .replaceAll("(?<=.)/$", "");
        return Stream.of(handler.getAnnotations())
                .map(annotation -> annotation.annotationType().getAnnotation(HttpMethod.class))
                .filter(Objects::nonNull)
                .map(method -> new Route(method.value(), path, handler));
    }

    private static String pathOn(AnnotatedElement element) {
        Path path = element.getAnnotation(Path.class);
        return path == null ? "" : path.value();
    }

    @Override
    public String toString() {
        return method + " " + path;
    }
}
