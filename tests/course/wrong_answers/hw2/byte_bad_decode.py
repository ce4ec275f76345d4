def decode_bytes(ids, merges):
    st = list(ids)[::-1]
    b = bytearray()
    while st:
        x = st.pop()
        if x > 255:
            st += merges[x - 256][::-1]
        else:
            b.append(x)
    return b.decode()
