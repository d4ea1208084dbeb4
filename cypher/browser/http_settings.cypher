// Whether and where a server answers over HTTP and HTTPS, which is where it serves Browser.
SHOW SETTINGS 'server.http.enabled', 'server.http.advertised_address',
              'server.https.enabled', 'server.https.advertised_address'
YIELD name, value
