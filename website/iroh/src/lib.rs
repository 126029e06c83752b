//! The part of iroh that monsterboo uses, for JavaScript. `website/libraries/iroh.py` gives it the
//! shape of iroh's own Python package, so that a browser runs the same code as a terminal.
//!
//! JavaScript cannot cancel a promise. So each call that waits takes a promise named `cancelled`,
//! and drops its work when that settles.

use std::fmt::Display;
use std::rc::Rc;
use std::sync::Arc;

use iroh::endpoint::{self, IncomingAddr, RecvStream, SendStream, presets};
use iroh::{EndpointAddr, EndpointId, RelayConfig, RelayMode, RelayUrl, SecretKey};
use js_sys::{Promise, Uint8Array};
use tokio::sync::Mutex;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::{JsFuture, future_to_promise};

/// Returns the URLs of the relays that iroh's makers run.
#[wasm_bindgen]
pub fn public_relays() -> Vec<String> {
    let urls: Vec<RelayUrl> = iroh::defaults::prod::default_relay_map().urls();
    urls.iter().map(RelayUrl::to_string).collect()
}

/// One key at one relay.
#[wasm_bindgen]
pub struct Endpoint {
    endpoint: iroh::Endpoint,
    relay: RelayUrl,
    alpn: Vec<u8>,
}

/// Gives an `Endpoint` that contacts no server but this relay.
#[wasm_bindgen]
pub fn bind(secret: Vec<u8>, relay: String, alpn: Vec<u8>, cancelled: Promise) -> Promise {
    promise(cancelled, async move {
        let relay: RelayUrl = relay.parse().map_err(failure)?;
        let endpoint = iroh::Endpoint::builder(presets::Minimal)
            .secret_key(SecretKey::from_bytes(&key(&secret)?))
            .alpns(vec![alpn.clone()])
            .relay_mode(RelayMode::custom([relay.clone()]))
            .bind()
            .await
            .map_err(failure)?;
        Ok(Endpoint {
            endpoint,
            relay,
            alpn,
        })
    })
}

#[wasm_bindgen]
impl Endpoint {
    /// Whether the relay answers probes.
    pub fn has_found_relay(&self) -> bool {
        self.endpoint.addr().relay_urls().next().is_some()
    }

    /// Waits until the relay has let us in.
    pub fn online(&self, cancelled: Promise) -> Promise {
        let endpoint = self.endpoint.clone();
        promise(cancelled, async move {
            endpoint.online().await;
            Ok(JsValue::UNDEFINED)
        })
    }

    /// Has the relay probed again at once.
    pub fn probe_relay(&self, cancelled: Promise) -> Promise {
        let (endpoint, relay) = (self.endpoint.clone(), self.relay.clone());
        promise(cancelled, async move {
            let config = Arc::new(RelayConfig::from(relay.clone()));
            endpoint.insert_relay(relay, config).await;
            Ok(JsValue::UNDEFINED)
        })
    }

    /// Gives a `Connection` to whoever is at the relay with this public key.
    pub fn connect(&self, public_key: Vec<u8>, cancelled: Promise) -> Promise {
        let (endpoint, relay, alpn) =
            (self.endpoint.clone(), self.relay.clone(), self.alpn.clone());
        promise(cancelled, async move {
            let id = EndpointId::from_bytes(&key(&public_key)?).map_err(failure)?;
            let address = EndpointAddr::new(id).with_relay_url(relay);
            let connection = endpoint.connect(address, &alpn).await;
            connection.map(Connection).map_err(failure)
        })
    }

    /// Gives the next `Incoming`, or nothing once the endpoint is closed.
    pub fn accept(&self, cancelled: Promise) -> Promise {
        let endpoint = self.endpoint.clone();
        promise(cancelled, async move {
            Ok(endpoint.accept().await.map(|call| Incoming(Some(call))))
        })
    }

    pub fn close(&self, cancelled: Promise) -> Promise {
        let endpoint = self.endpoint.clone();
        promise(cancelled, async move {
            endpoint.close().await;
            Ok(JsValue::UNDEFINED)
        })
    }
}

/// A call that has not been answered yet. It can be accepted or ignored once.
#[wasm_bindgen]
pub struct Incoming(Option<endpoint::Incoming>);

#[wasm_bindgen]
impl Incoming {
    /// The caller's public key, for which the relay vouches.
    pub fn caller(&self) -> Option<Vec<u8>> {
        match self.0.as_ref()?.remote_addr() {
            IncomingAddr::Relay { endpoint_id, .. } => Some(endpoint_id.as_bytes().to_vec()),
            _ => None,
        }
    }

    pub fn ignore(&mut self) {
        if let Some(call) = self.0.take() {
            call.ignore();
        }
    }

    /// Gives the `Connection`.
    pub fn accept(&mut self, cancelled: Promise) -> Promise {
        let call = self.0.take();
        promise(cancelled, async move {
            let call = call.ok_or_else(|| failure("the call has been answered"))?;
            call.await.map(Connection).map_err(failure)
        })
    }
}

/// It closes once it and its streams have been freed.
#[wasm_bindgen]
pub struct Connection(endpoint::Connection);

#[wasm_bindgen]
impl Connection {
    pub fn remote_key(&self) -> Vec<u8> {
        self.0.remote_id().as_bytes().to_vec()
    }

    /// Gives a new `Stream`.
    pub fn open_bi(&self, cancelled: Promise) -> Promise {
        let connection = self.0.clone();
        promise(cancelled, async move {
            connection.open_bi().await.map(Stream::of).map_err(failure)
        })
    }

    /// Gives the next `Stream` that the other side opens.
    pub fn accept_bi(&self, cancelled: Promise) -> Promise {
        let connection = self.0.clone();
        promise(cancelled, async move {
            connection
                .accept_bi()
                .await
                .map(Stream::of)
                .map_err(failure)
        })
    }

    /// Waits until the other side opens a one-way stream, and drops it.
    pub fn accept_uni(&self, cancelled: Promise) -> Promise {
        let connection = self.0.clone();
        promise(cancelled, async move {
            connection.accept_uni().await.map_err(failure)?;
            Ok(JsValue::UNDEFINED)
        })
    }

    /// Waits until the other side sends a datagram, and drops it.
    pub fn read_datagram(&self, cancelled: Promise) -> Promise {
        let connection = self.0.clone();
        promise(cancelled, async move {
            connection.read_datagram().await.map_err(failure)?;
            Ok(JsValue::UNDEFINED)
        })
    }

    /// Waits until either side has closed it.
    pub fn closed(&self, cancelled: Promise) -> Promise {
        let connection = self.0.clone();
        promise(cancelled, async move {
            connection.closed().await;
            Ok(JsValue::UNDEFINED)
        })
    }

    pub fn close(&self) {
        self.0.close(0u32.into(), b"");
    }
}

/// Bytes in order, both ways.
#[wasm_bindgen]
pub struct Stream {
    outgoing: Rc<Mutex<SendStream>>,
    incoming: Rc<Mutex<RecvStream>>,
}

impl Stream {
    fn of((outgoing, incoming): (SendStream, RecvStream)) -> Self {
        Self {
            outgoing: Rc::new(Mutex::new(outgoing)),
            incoming: Rc::new(Mutex::new(incoming)),
        }
    }
}

#[wasm_bindgen]
impl Stream {
    /// Gives at most `limit` bytes, and none at the end.
    pub fn read(&self, limit: usize, cancelled: Promise) -> Promise {
        let incoming = self.incoming.clone();
        promise(cancelled, async move {
            let mut buffer = vec![0; limit];
            let size = incoming.lock().await.read(&mut buffer).await;
            Ok(Uint8Array::from(
                &buffer[..size.map_err(failure)?.unwrap_or(0)],
            ))
        })
    }

    /// Gives the number of bytes that were taken.
    pub fn write(&self, data: Vec<u8>, cancelled: Promise) -> Promise {
        let outgoing = self.outgoing.clone();
        promise(cancelled, async move {
            outgoing.lock().await.write(&data).await.map_err(failure)
        })
    }

    /// Tells the other side that nothing more will be written.
    pub fn finish(&self, cancelled: Promise) -> Promise {
        let outgoing = self.outgoing.clone();
        promise(cancelled, async move {
            outgoing.lock().await.finish().map_err(failure)?;
            Ok(JsValue::UNDEFINED)
        })
    }
}

/// Runs `work` until it ends or `cancelled` settles. In the latter case it gives nothing.
fn promise<T: Into<JsValue>>(
    cancelled: Promise,
    work: impl Future<Output = Result<T, JsValue>> + 'static,
) -> Promise {
    future_to_promise(async move {
        tokio::select! {
            biased;
            _ = JsFuture::from(cancelled) => Ok(JsValue::UNDEFINED),
            outcome = work => outcome.map(Into::into),
        }
    })
}

fn key(bytes: &[u8]) -> Result<[u8; 32], JsValue> {
    bytes.try_into().map_err(failure)
}

fn failure(why: impl Display) -> JsValue {
    JsError::new(&why.to_string()).into()
}
