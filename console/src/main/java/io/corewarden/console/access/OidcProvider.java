package io.corewarden.console.access;

import com.nimbusds.jose.JOSEException;
import com.nimbusds.jose.JOSEObjectType;
import com.nimbusds.jose.JWSAlgorithm;
import com.nimbusds.jose.KeySourceException;
import com.nimbusds.jose.jwk.source.JWKSourceBuilder;
import com.nimbusds.jose.jwk.source.RateLimitReachedException;
import com.nimbusds.jose.proc.BadJOSEException;
import com.nimbusds.jose.proc.DefaultJOSEObjectTypeVerifier;
import com.nimbusds.jose.proc.JWSKeySelector;
import com.nimbusds.jose.proc.JWSVerificationKeySelector;
import com.nimbusds.jose.proc.SecurityContext;
import com.nimbusds.jose.util.DefaultResourceRetriever;
import com.nimbusds.jwt.JWTClaimsSet;
import com.nimbusds.jwt.SignedJWT;
import com.nimbusds.jwt.proc.DefaultJWTClaimsVerifier;
import com.nimbusds.jwt.proc.DefaultJWTProcessor;
import com.nimbusds.oauth2.sdk.AuthorizationCode;
import com.nimbusds.oauth2.sdk.AuthorizationCodeGrant;
import com.nimbusds.oauth2.sdk.ErrorObject;
import com.nimbusds.oauth2.sdk.GeneralException;
import com.nimbusds.oauth2.sdk.ParseException;
import com.nimbusds.oauth2.sdk.ResponseType;
import com.nimbusds.oauth2.sdk.Scope;
import com.nimbusds.oauth2.sdk.TokenRequest;
import com.nimbusds.oauth2.sdk.TokenResponse;
import com.nimbusds.oauth2.sdk.auth.ClientSecretBasic;
import com.nimbusds.oauth2.sdk.auth.Secret;
import com.nimbusds.oauth2.sdk.http.HTTPRequest;
import com.nimbusds.oauth2.sdk.id.ClientID;
import com.nimbusds.oauth2.sdk.id.Issuer;
import com.nimbusds.oauth2.sdk.id.State;
import com.nimbusds.oauth2.sdk.pkce.CodeChallengeMethod;
import com.nimbusds.oauth2.sdk.pkce.CodeVerifier;
import com.nimbusds.openid.connect.sdk.AuthenticationRequest;
import com.nimbusds.openid.connect.sdk.Nonce;
import com.nimbusds.openid.connect.sdk.OIDCTokenResponse;
import com.nimbusds.openid.connect.sdk.OIDCTokenResponseParser;
import com.nimbusds.openid.connect.sdk.UserInfoRequest;
import com.nimbusds.openid.connect.sdk.UserInfoResponse;
import com.nimbusds.openid.connect.sdk.UserInfoSuccessResponse;
import com.nimbusds.openid.connect.sdk.claims.IDTokenClaimsSet;
import com.nimbusds.openid.connect.sdk.op.OIDCProviderMetadata;
import com.nimbusds.openid.connect.sdk.token.OIDCTokens;
import com.nimbusds.openid.connect.sdk.validators.IDTokenValidator;
import java.io.IOException;
import java.net.URI;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Speaks OpenID Connect: the code flow with PKCE for browsers, and signed bearer tokens for programs. It is first
 * asked when somebody logs in, so the server starts without it. Every method may block, and throws {@link
 * LoginException}.
 */
final class OidcProvider {

    private static final int TIMEOUT_MILLIS = 5_000;
    private static final int MAX_KEYS_BYTES = 1 << 18;
    private static final Duration RETRY_AFTER = Duration.ofSeconds(10);

    private record Discovered(OIDCProviderMetadata metadata, JWSKeySelector<SecurityContext> keys) {}

    private final OidcSettings settings;
    private final Clock clock;
    private final Issuer issuer;
    private final ClientID client;
    private @Nullable Discovered discovered;
    private String trouble = "";
    private Instant nextTry = Instant.MIN;

    OidcProvider(OidcSettings settings, Clock clock) {
        this.settings = settings;
        this.clock = clock;
        this.issuer = new Issuer(settings.issuer());
        this.client = new ClientID(settings.clientId());
    }

    /** Where to send the browser. */
    URI begin(OidcAttempt attempt, URI callback) {
        Scope scope = new Scope("openid");
        settings.scopes().forEach(scope::add);
        return new AuthenticationRequest.Builder(ResponseType.CODE, scope, client, callback)
                .endpointURI(discover().metadata().getAuthorizationEndpointURI())
                .state(new State(attempt.state()))
                .nonce(new Nonce(attempt.nonce()))
                .codeChallenge(new CodeVerifier(attempt.verifier()), CodeChallengeMethod.S256)
                .build()
                .toURI();
    }

    /** Redeems the code that the browser came back with. */
    Caller finish(OidcAttempt attempt, URI callback, String code) {
        Discovered provider = discover();
        try {
            OIDCTokens tokens = redeem(
                    provider,
                    new AuthorizationCodeGrant(
                            new AuthorizationCode(code), callback, new CodeVerifier(attempt.verifier())));
            IDTokenClaimsSet identity = new IDTokenValidator(issuer, client, provider.keys(), null)
                    .validate(tokens.getIDToken(), new Nonce(attempt.nonce()));
            Map<String, Object> claims = new HashMap<>(identity.toJSONObject());
            if (!settings.claims().areAllIn(claims)) {
                userInfo(provider, tokens, identity).forEach(claims::putIfAbsent);
            }
            return settings.claims().caller(claims);
        } catch (IOException | ParseException | JOSEException e) {
            throw LoginFailure.PROVIDER_DOWN.because(issuer + " gave no usable answer (" + e + ")");
        } catch (BadJOSEException e) {
            throw LoginFailure.PROVIDER_REFUSED.because("the ID token is not valid (" + e.getMessage() + ")");
        }
    }

    Caller bearer(String token) {
        try {
            SignedJWT signed = SignedJWT.parse(token);
            DefaultJWTProcessor<SecurityContext> checks = new DefaultJWTProcessor<>();
            checks.setJWSKeySelector(discover().keys());
            checks.setJWSTypeVerifier(
                    new DefaultJOSEObjectTypeVerifier<>(JOSEObjectType.JWT, new JOSEObjectType("at+jwt"), null));
            checks.setJWTClaimsSetVerifier(new DefaultJWTClaimsVerifier<>(
                    settings.audience(),
                    new JWTClaimsSet.Builder().issuer(issuer.getValue()).build(),
                    new HashSet<>(Set.of("exp"))));
            return settings.claims().caller(checks.process(signed, null).getClaims());
        } catch (java.text.ParseException e) {
            throw LoginFailure.BAD_TOKEN.because("the token is neither one of this site's nor a signed JWT");
        } catch (RateLimitReachedException e) {
            throw LoginFailure.BAD_TOKEN.because("the token's key is not among those last fetched from " + issuer);
        } catch (KeySourceException e) {
            throw LoginFailure.PROVIDER_DOWN.because("the keys of " + issuer + " cannot be fetched (" + e + ")");
        } catch (BadJOSEException | JOSEException e) {
            throw LoginFailure.BAD_TOKEN.because("the bearer token is not valid (" + e.getMessage() + ")");
        }
    }

    private OIDCTokens redeem(Discovered provider, AuthorizationCodeGrant grant) throws IOException, ParseException {
        URI endpoint = provider.metadata().getTokenEndpointURI();
        Supplier<String> secret = settings.clientSecret();
        TokenRequest.Builder request = secret == null
                ? new TokenRequest.Builder(endpoint, client, grant)
                : new TokenRequest.Builder(endpoint, new ClientSecretBasic(client, new Secret(secret.get())), grant);
        TokenResponse response = OIDCTokenResponseParser.parse(
                bounded(request.build().toHTTPRequest()).send());
        if (!response.indicatesSuccess()) {
            ErrorObject error = response.toErrorResponse().getErrorObject();
            throw LoginFailure.PROVIDER_REFUSED.because(issuer + " refused the code (" + error.getCode()
                    + "). If that lasts, check console.oidc.client-id and client-secret-file");
        }
        if (response instanceof OIDCTokenResponse success
                && success.getOIDCTokens().getIDToken() != null) {
            return success.getOIDCTokens();
        }
        throw LoginFailure.PROVIDER_REFUSED.because(issuer + " sent no ID token");
    }

    /** Some providers keep names and groups out of the ID token. */
    private Map<String, Object> userInfo(Discovered provider, OIDCTokens tokens, IDTokenClaimsSet identity)
            throws IOException, ParseException {
        URI endpoint = provider.metadata().getUserInfoEndpointURI();
        if (endpoint == null) {
            return Map.of();
        }
        HTTPRequest request = new UserInfoRequest(endpoint, tokens.getAccessToken()).toHTTPRequest();
        return UserInfoResponse.parse(bounded(request).send()) instanceof UserInfoSuccessResponse success
                        && success.getUserInfo() != null
                        && success.getUserInfo().getSubject().equals(identity.getSubject())
                ? success.getUserInfo().toJSONObject()
                : Map.of();
    }

    /** One caller asks at a time, and the rest are not kept waiting by a provider that is down. */
    private Discovered discover() {
        synchronized (this) {
            if (discovered != null) {
                return discovered;
            }
            if (!trouble.isEmpty() && clock.instant().isBefore(nextTry)) {
                throw LoginFailure.PROVIDER_DOWN.because(trouble);
            }
            nextTry = clock.instant().plus(RETRY_AFTER);
        }
        try {
            Discovered found = fetch();
            synchronized (this) {
                discovered = found;
            }
            return found;
        } catch (IOException | GeneralException e) {
            String why = issuer + " does not describe itself (" + e + "). Check console.oidc.issuer and ca-file";
            synchronized (this) {
                trouble = why;
            }
            throw LoginFailure.PROVIDER_DOWN.because(why);
        }
    }

    private Discovered fetch() throws IOException, GeneralException {
        OIDCProviderMetadata metadata = OIDCProviderMetadata.resolve(issuer, this::bounded);
        if (metadata.getAuthorizationEndpointURI() == null || metadata.getTokenEndpointURI() == null) {
            throw new GeneralException("it offers no code flow");
        }
        boolean downgrades = Stream.of(
                        metadata.getTokenEndpointURI(), metadata.getJWKSetURI(), metadata.getUserInfoEndpointURI())
                .filter(Objects::nonNull)
                .anyMatch(uri -> !"https".equals(uri.getScheme())
                        && !Objects.equals(uri.getScheme(), settings.issuer().getScheme()));
        if (downgrades) {
            throw new GeneralException("it names an address without TLS");
        }
        DefaultResourceRetriever retriever = new DefaultResourceRetriever(
                TIMEOUT_MILLIS,
                TIMEOUT_MILLIS,
                MAX_KEYS_BYTES,
                true,
                settings.trust().get());
        Set<JWSAlgorithm> publicKeysOnly = new HashSet<>(JWSAlgorithm.Family.RSA);
        publicKeysOnly.addAll(JWSAlgorithm.Family.EC);
        return new Discovered(
                metadata,
                new JWSVerificationKeySelector<>(
                        publicKeysOnly,
                        JWKSourceBuilder.create(metadata.getJWKSetURI().toURL(), retriever)
                                .refreshAheadCache(false)
                                .build()));
    }

    private HTTPRequest bounded(HTTPRequest request) {
        request.setConnectTimeout(TIMEOUT_MILLIS);
        request.setReadTimeout(TIMEOUT_MILLIS);
        request.setFollowRedirects(false);
        request.setSSLSocketFactory(settings.trust().get());
        return request;
    }
}
