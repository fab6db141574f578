var e=["left","right","up","down"];export{e as DIRECTIONS};
