// A link may carry a token after its #, which browsers never send and servers never log.
function useTokenInLink() {
  const token = new URLSearchParams(location.hash.slice(1)).get("token");
  if (!token) return;
  history.replaceState(null, "", location.pathname + location.search);
  const form = document.getElementById("login");
  form.elements.token.value = token;
  form.submit();
}

addEventListener("hashchange", useTokenInLink);
useTokenInLink();
