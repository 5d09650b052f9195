package io.corewarden.simulator.faults;

import java.util.function.UnaryOperator;

/**
 * One change to a class as it is loaded. It applies to every method of that name, with the lambdas in it.
 *
 * @param type its name below {@code io.corewarden}
 * @param callee the calls in the method whose results are changed; null for the method's own result
 * @param change gives the false result for the true one; a method without a result is skipped
 */
record Cut(String type, String method, String callee, UnaryOperator<Object> change) {

    static Cut returning(String type, String method, Object result) {
        return new Cut(type, method, null, real -> result);
    }

    static Cut skipping(String type, String method) {
        return returning(type, method, null);
    }

    static Cut assuming(String type, String method, String callee, Object result) {
        return new Cut(type, method, callee, real -> result);
    }

    boolean isIn(String methodName) {
        return methodName.equals(method) || (callee != null && methodName.startsWith("lambda$" + method + "$"));
    }

    @Override
    public String toString() {
        return type + "." + method + (callee == null ? "" : " calling " + callee);
    }
}
